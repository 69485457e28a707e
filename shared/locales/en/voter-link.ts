/** The voter's screens where a personal link opens the ballot. */
export default {
  /** These stand in for the common messages of the same key. */
  instead: {
    frame: { sampleCards: 'Sample links (new tab)' },
    typed: {
      hint: 'It has {{length}} letters and digits. Capitals and dashes do not matter.',
      character: 'The code has only letters and digits.',
      check: 'A character is wrong, or two are swapped.',
    },
    start: {
      empty: 'Type the start code.',
      busy: 'Opening your ballot…',
      unknown: 'That start code is not for this election.',
    },
    writeIn: { hint: 'The name is published as you type it, but not with your own name.' },
    review: { final: 'Once you cast your vote, you cannot change it.', send: 'Cast my vote' },
    practice: {
      intro: 'See the real ballot and try it out. Your choices never leave this page.',
      end: 'In the real vote, that last button casts your vote, and you get a receipt.',
    },
    notOpen: { keep: 'Come back the same way then. Never pass your link on.' },
    closed: { uncast: 'You did not cast a vote.' },
    lostVotes: { noRecord: 'Do not assume that your vote is cast. Open your link again to see.' },
    randomness: {
      why: 'Its random numbers are faulty, so it could not keep your ballot secret.',
      next: 'Use another device, and tell the organisers.',
    },
    standing: { finishing: { title: 'The service says that you have voted' } },
    failure: {
      unavailable: { text: 'Try again in a moment. If this goes on, tell the organisers.' },
      revoked: {
        title: 'This link no longer works',
        text: 'It was replaced or cancelled. Use the newest link that you were sent. If you had voted, that vote still counts until you vote again.',
      },
      untrusted: { title: 'The server’s answer is wrong' },
      refused: { text: 'Use another device, and tell the organisers.' },
    },
    lostCard: 'Ask for a new link',
    problem: { otherCard: 'Start again' },
  },
  entrance: {
    email: 'To vote, open the personal link in your email.',
    letter: 'If you got a letter, scan its QR code, or type its start code here.',
    backTitle: 'Open your link again',
    back: 'This device does not keep it. You will go on where you stopped.',
    damagedTitle: 'This link is incomplete or wrong',
    damaged: 'Open it again, or copy all of it into the field below.',
    ended: 'If you voted, the tracker on your receipt or notice shows whether your ballot was counted.',
    finishedTitle: 'Your vote is cast',
    finished: 'To see your receipt, open your link again. This device does not keep it.',
  },
  again: {
    uncast: 'Your new vote is *not* cast yet. Your earlier vote still counts.',
    replaces: 'This vote will replace your earlier one.',
    until: 'You can vote again until {{date}}. Only your last vote counts.',
    button: 'Vote again',
    keep: 'Keep my earlier vote',
    none: 'You cannot vote again, so this vote is final.',
  },
  voted: {
    title: 'You have voted',
    at: 'Your vote was cast on {{date}}.',
    overtakenTitle: 'Another vote of yours was cast meanwhile',
    overtaken: 'It came from another tab or device. That vote counts, not the choices on this page.',
    notYou: 'If you did not vote yourself, tell the organisers now.',
    lateTitle: 'Your new vote came too late',
    late: 'Your earlier vote counts.',
  },
  earlier: {
    title: 'No vote has been cast with this link',
    text: 'The service says that you voted with an earlier link, and that this vote counts. The email about that vote has the same two numbers:',
    wrong: 'If it does not, or if you have voted with this link, tell the organisers now.',
  },
  unsent: {
    title: 'Your ballot has not arrived',
    text: 'This browser was sending it when it was interrupted. It still has the encrypted ballot, with the choices that you reviewed.',
    send: 'Send it again',
    choose: 'Choose again',
  },
  offer: {
    title: 'Check your vote on a second device (optional)',
    text: 'Scan this code with another device to see what your ballot holds. The code shows your vote to anyone, so keep it to yourself. It is gone once you close this page.',
    qr: 'QR code for the second device',
    close: 'Close this page when you are done.',
  },
  check: {
    how: 'Just after you vote, your receipt offers a QR code. Scan it with this device.',
    title: 'What your ballot holds',
    compareTitle: 'Is it your ballot?',
    compare:
      'These two must be the same as in the latest email about your vote. If you got a letter, compare the card number on it.',
    wrong: 'Tell the organisers. If you can, vote again on another device.',
    history:
      'This browser’s history may keep the code, which shows your vote. On a shared device, delete this page from it.',
    replacedTitle: 'A later ballot has replaced this one',
    replaced: 'Only the later one counts, and this code cannot show it. If you voted again yourself, all is well.',
    notYou: 'If you did not',
    failed: 'The code is incomplete, or no ballot on the board fits it. Scan it again.',
    stillFails: 'If it still fails',
  },
};
