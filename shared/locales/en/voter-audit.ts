/** The voter's screens where a ballot is cast or audited. */
export default {
  /** These stand in for the common messages of the same key. */
  instead: {
    frame: { stages: { compare: 'Cast or audit' } },
    start: {
      finished: 'This device never keeps the code. With it, you can see your receipt again.',
      noStorage: 'You can vote, but if you reload or close the page before casting, you must choose again.',
      steps: {
        choose: 'Make your choices and review them. This device encrypts them and shows a tracker.',
        compare: 'If you like, audit the ballot on a second device. It shows what was really encrypted.',
        confirm: 'Cast your vote. A card votes once.',
        finish: 'Save your receipt, and look the tracker up on the second device.',
      },
    },
    writeIn: {
      hint: 'The name is published as you type it, together with the rest of your ballot but not with your own name.',
    },
    review: {
      final: 'Next, this device encrypts your ballot. Nothing is sent until you cast it.',
      send: 'Encrypt my ballot',
    },
    waiting: { finishing: 'Fetching your receipt…' },
    receipt: { destroy: 'It cannot vote again. First finish any check on your second device. Then close this page.' },
    practice: { end: 'In the real vote, these steps follow. Have your card ready.' },
    closed: { voted: 'If you voted, you can still see your receipt.' },
    another: {
      only: 'It may have arrived already, so this browser will send no other. Check its choices.',
      takeUp: 'Cast this ballot',
      unwanted:
        'Type your start code on another device. If this ballot has not arrived, you can vote there. If it has, it is cast and cannot be changed.',
    },
    standing: {
      confirming: {
        text: 'You know only once you see your receipt. Trying again is safe: your vote never counts twice.',
      },
      finishing: { text: 'You know for certain only once you see your receipt. Trying again is safe.' },
    },
    failure: {
      unavailable: {
        text: 'The server is busy, or an auditor has not answered. Try again in a moment. If this goes on, tell the organisers.',
      },
    },
  },
  waiting: { encrypting: 'Encrypting your ballot…', checking: 'Checking…' },
  tracker: {
    title: 'Cast or audit your ballot',
    intro: 'Your ballot is encrypted. This tracker stands for it, and does not show your choices.',
    note: 'To be able to check it, *first* scan the code with a second device, or write the tracker down.',
    qr: 'QR code of the tracker',
    castTitle: 'Cast',
    castText: 'Sends this ballot. You cannot change your vote afterwards.',
    auditTitle: 'Audit',
    auditText: 'Lets the second device show what is really in this ballot. You then get a new one to cast.',
    audit: 'Audit this ballot',
  },
  audit: {
    title: 'Audit on your second device',
    intro: 'This ballot will never be cast. Scan the code with a second device.',
    qr: 'QR code of the audit link',
    secretTitle: 'Show this code to nobody',
    secret: 'It holds the choices that you made. You can audit with any choices, and change them afterwards.',
    compareTitle: 'The second device must show',
    tracker: 'the tracker that you scanned or wrote down before,',
    choices: 'your choices,',
    card: 'the card number and the fingerprint that are on your card.',
    wrong: 'If anything differs, do not vote on this device. Use another one, and tell the organisers.',
    noCamera: 'No camera? Use the link',
    link: 'Audit link',
    linkHint: 'Open it on the second device.',
    again: 'Encrypt a new ballot',
    change: 'Change my choices',
  },
  spent: {
    title: 'This ballot is no longer valid',
    text: 'It was audited or changed in another tab. Review your choices to get a new one.',
  },
  lookUp: {
    title: 'Check it on a second device',
    text: 'Look the tracker up there. If you scanned it before casting, that page is still waiting. Otherwise, scan it now.',
  },
  check: {
    title: 'Check a ballot',
    intro: 'Use this page on another device than the one that you vote on. Never type your start code here.',
    label: 'Tracker or audit link',
    hint: 'Scan the QR code on your voting device, or type or paste what it shows.',
    submit: 'Check',
    neither: 'That is neither a tracker of 64 characters nor an audit link.',
    another: 'Check another ballot',
    cardNumber: 'Card number',
    compareCard: 'Both the card number and the fingerprint must be the same as on your card.',
    notedTitle: 'Tracker noted',
    noted:
      'Now decide on your voting device. If you audit, scan the next code. If you cast, come back here and look it up.',
    lookUp: 'Look it up on the board',
    foundTitle: 'The ballot is on the board',
    found: 'Every auditor has signed the board with this ballot on it: {{names}}.',
    absentTitle: 'This tracker is not on the board',
    absent:
      'An audited ballot never is. If you cast this one, type your start code on this device’s voting page to see whether your card has voted, and tell the organisers.',
    unsignedTitle: 'The check could not be finished',
    unsigned:
      'The connection was lost, or an auditor has not signed yet. Try again in a moment. If this goes on, tell the organisers.',
    auditTitle: 'What the audited ballot holds',
    whoseTitle: 'Did you scan this tracker?',
    whose:
      'It is the last one that this device was shown. It may be another voter’s, or that of an earlier ballot of yours.',
    mine: 'Yes, just before this audit',
    notMine: 'No, I scanned none for this ballot',
    sameTitle: 'This is the tracker that you scanned before',
    same: 'Now compare the choices, the card number and the fingerprint.',
    differsTitle: 'This is not the tracker that you scanned before',
    differs:
      'If you scanned it for this very ballot, your voting device is cheating. Do not vote on it, and tell the organisers.',
    compareTitle: 'Compare the tracker',
    compare:
      'It must be the one that your voting device showed before you chose to audit. Otherwise this audit proves nothing.',
    invalid: 'This vote would be counted as invalid. Do not vote on that device.',
    rightTitle: 'If everything is right',
    right: 'Go back to your voting device. Your vote is *not* cast yet: an audited ballot never counts.',
    wrongTitle: 'If anything differs',
    wrong: 'Do not vote on that device. Your card still works on another one. Tell the organisers.',
    failedTitle: 'The check failed',
    failed:
      'The code is incomplete or does not fit this election, or the server’s answer is wrong. Scan it again. If it still fails, tell the organisers.',
  },
};
