/** What the pages say of an election with onions and trip wires. */
export const onions = {
  'entry.guardian-key': '{{author}} published the key of its layer.',
  'entry.auditor-keys': '{{author}} published its keys, and committed to its trip wires.',
  'entry.backup-drill': '{{author}} stated that the backup of its keys opens.',
  'entry.cast': 'A voter cast an encrypted ballot.',
  'entry.trip-wires': '{{author}} added trip wires to list {{list}}.',
  'entry.mix': '{{author}} took its layer off list {{list}}, and mixed it.',
  'entry.reveal': '{{author}} revealed its trip wires and its own mixing.',
  'entry.release': '{{author}} found no fault, and released its key to the votes.',
  'entry.alarm': '{{author}} accused {{subject}}, which stopped the count.',
  'entry.overdue': 'The count has waited too long for {{subject}}.',
  'verify.layers': 'Following the trip wires through the mix, and counting again…',
  'check.list-form': 'No list grew, and each is sorted and accounted for',
  'check.revealed-keys': 'Every auditor revealed the keys that it had announced',
  'check.trip-wires': 'Every auditor added exactly its trip wires, and no vote',
  'check.explicit-mix': 'Every auditor’s mixing comes out the same when it is done again',
  'check.main-mix': 'Every trip wire passed through every guardian',
  'check.alarm': 'Nobody stopped the count without cause',
  'role.auditor': 'Checks the mixing with trip wires',
  'role.layer': 'Holds the key of one layer',
  'onions.trust':
    'Ballots are encrypted to withstand quantum computers. Guardians: {{guardians}}. Auditors: {{auditors}}. Votes stay secret if one of each is honest, and cheating in the count is noticed, very probably, if one auditor is. There is no result unless all of them take part.',
  'step.auditors': 'Every auditor signed the same checkpoint',
  'auditors.few': 'Auditors’ signatures so far: {{found}} of {{quorum}}. Look again in a moment.',
  'verdict.absentCast':
    'Check every character, and that this is the right election. A ballot appears only once it is cast. One that you chose to audit instead is never cast: look up the tracker on your receipt. If that one is missing, keep the receipt and tell the officials.',
  'card.startOnion': 'It opens your ballot. Make your choices and review them. The screen then shows a tracker.',
  'card.audit': 'Audit, if you like',
  'card.auditText':
    'Before casting, you can audit the ballot on a second device, as often as you like. That must show the same tracker, your choices, the fingerprint below, and this card number.',
  'card.cast': 'Cast, and look it up',
  'card.castText': 'Your vote is cast when you get a receipt. Find its tracker on the board, from the second device.',
  'card.once': 'This card votes once. Show its start code to nobody.',
  'verify.cards': 'Checking keys, cards and ballots…',
  'verify.risks': 'What the trip wires leave open, if one auditor is honest',
  'verify.manyTripWires':
    'Following all its trip wires may take a long time here. The command “tabella verify” is far faster.',
  'about.onions': 'Elections that withstand quantum computers',
  'about.onionsText':
    'Such an election says so on its page, and works differently. Your ballot is wrapped in one layer for each guardian and each auditor, and there are no return codes.',
  'onions.counted':
    'Very probably, if one auditor is honest. Auditors hide trip wires among the ballots, and a guardian that touches one is named before any vote is opened. Each result gives the chance that remains.',
  'onions.intended':
    'If you sometimes audit a ballot on an honest second device before you cast one, look your tracker up there, and one auditor is honest.',
  'onions.secret':
    'If your device, the server that sends it its code, the registrar, one guardian and one auditor are honest. The last auditor sees the result first.',
  'onions.available': 'Only if the server and every guardian and auditor are honest and take part.',
};
