/** What a card says where a ballot is cast or audited. Its steps and warnings replace those about return codes. */
export default {
  steps: [
    'Open the address above and type your start code, or scan its QR code. The page must show the fingerprint printed here. Make your choices. The screen then shows a tracker: note it.',
    'Now either cast that ballot, or first audit it on a second device, at the address for checking, as often as you like. That must show the same tracker, your choices, this fingerprint and the card number.',
    'Cast your ballot. Your vote is cast when the screen shows a receipt with the tracker that you noted.',
    'On the second device, look that tracker up. If it is not there with your card number, or if any check differs, tell the organisers.',
  ],
  warnings: [
    'Keep this card secret: whoever has its start code can vote in your place.',
    'This card votes once. Never type its start code on the page for checking.',
    'If the screen tells you to do something else, follow this card.',
    'Destroy this card after voting.',
  ],
  checkAddress: 'Where to check',
  cardId: 'Card number',
  cardIdHint: 'When you check a ballot, the second device must show this number.',
};
