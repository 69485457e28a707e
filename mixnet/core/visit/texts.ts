/** What a visiting guardian reads, on the page and on the command line. */

const number = (count: number): string => count.toLocaleString('en');
const some = (count: number, one: string, many = `${one}s`): string => `${number(count)} ${count === 1 ? one : many}`;
const all = (names: readonly string[]): string => new Intl.ListFormat('en-GB').format(names);

function span(ms: number): string {
  const minutes = Math.round(Math.abs(ms) / 60_000);
  if (minutes < 110) return some(minutes, 'minute');
  return minutes < 48 * 60 ? some(Math.round(minutes / 60), 'hour') : some(Math.round(minutes / 1440), 'day');
}

export const ERRORS = {
  notALink: 'This is not the link of an invitation. Copy the whole link, to its very end, and paste it again.',
  usedInvitation:
    'This invitation has been used already to make a key file. If that was you, open the file that you saved then. If it was not, or that file is lost, tell the organisers at once and ask for a new invitation.',
  unknownInvitation:
    'The server does not know this invitation. It may have been withdrawn or replaced. Look for a newer one, or ask the organisers.',
  unreachable: (server: string): string =>
    `The election’s server at ${server} does not answer. Check that this computer is online, and try again.`,
  shortPassphrase: (length: number): string => `Choose a passphrase of at least ${length} characters.`,
  passphrasesDiffer: 'The two passphrases are not the same. Type it again.',
  noFile: 'Choose your key file.',
  noPassphrase: 'Type your passphrase.',
  unreadable: 'The file cannot be read. Choose it again.',
  notAKeyFile: 'This is not a guardian’s key file. Look for a file whose name begins with “guardian-key”.',
  notTheNewFile: (name: string): string => `This is not the file that you just saved. Look for “${name}”.`,
  newerKeyFile: 'This key file was made by a newer release of Tabella. Open it with the page that made it.',
  damagedKeyFile: 'This key file is damaged or cut short. Try another copy of it.',
  wrongPassphrase:
    'This passphrase does not open the key file. Check capital letters and spaces. If you are sure of it, try another copy of the file.',
  notAReceipt: (name: string): string =>
    `“${name}” is not a voter’s receipt. That is the file which a voter saves after voting.`,
  uselessReceipt: (why: string): string =>
    `A receipt was set aside, because it shows nothing about this election. ${why}`,
  noStorage:
    'This browser does not let the page keep notes, which it needs to protect the votes. Allow site data, or use another browser.',
  brokenWorker: 'This browser could not run the page. Load it again, or use a current Chrome or Edge.',
};

interface Message {
  title: string;
  text: string;
}

/** The visit keeps trying through all of these. */
export const TROUBLES = {
  unreachable: {
    title: 'The election’s server does not answer',
    text: 'Check that this computer is online. Nothing is lost, and your visit goes on as soon as the server answers.',
  },
  'used-invitation': { title: 'This key file is not the one in use', text: ERRORS.usedInvitation },
  'unknown-key': {
    title: 'The server does not know this key file',
    text: 'Your invitation may have been withdrawn or replaced. Keep the file, and ask the organisers.',
  },
  wrongClock: (aheadMs: number): Message => ({
    title: 'This computer’s clock is wrong',
    text: `It is ${span(aheadMs)} ${aheadMs > 0 ? 'ahead of' : 'behind'} the server’s. Set the date, the time and the time zone, and your visit goes on by itself. If they are right, tell the organisers.`,
  }),
  refused: (message: string): Message => ({ title: 'The server turned you away', text: `It says: ${message}` }),
  fault: (message: string): Message => ({
    title: 'Something is wrong',
    text: `${message} It will be tried again. If this stays, tell the organisers.`,
  }),
};

/** `report` is what the organisers see. */
export const OBJECTIONS = {
  'other-election': {
    title: 'Refused: this is not your election',
    text: 'The server now shows other keys than when you were invited, or when you compared the twelve words. Your key will do nothing with them. Call the other guardians.',
    report: 'This guardian knew other keys than the board now shows, and will not go on.',
  },
  'second-box': {
    title: 'Refused: this would be a second count',
    text: 'You have counted this election already, and the server now shows other ballots. Two counts can reveal how someone voted, so your key will not do it. Do not try another browser, whoever asks. Call the other guardians.',
    report: 'This guardian has counted other ballots in this election already, and will not count again.',
  },
  'missing-receipt': {
    title: 'Refused: the ballots do not match a voter’s receipt',
    text: 'The receipt that you were given is genuine, and the server now shows a different history. Ballots may have been dropped, so your key will not count these. Send the receipt to the other guardians, and tell the organisers.',
    report: 'This guardian was given a voter’s receipt that the board does not bear out, and will not count.',
  },
};

export const STAGES = {
  connecting: { title: 'Calling the election’s server', text: 'Your key file is open.' },
  enrolled: {
    title: 'Your key file works',
    text: 'The organisers can see that you are ready. Once every guardian is, they start the key ceremony, in which you make the election’s keys together.',
  },
  reading: { title: 'Checking the election’s record', text: 'Your computer checks every ballot for itself.' },
  ceremony: {
    title: 'Making the election’s keys',
    text: 'The guardians’ computers do this together, in three rounds. It takes a few seconds when all are here.',
  },
  words: {
    title: 'Compare the twelve words',
    text: 'Get on a call with the other guardians and the organiser, and take turns to read your words aloud. Do not compare by email or chat: you need to know each voice.',
  },
  voting: {
    title: 'You are done until the count',
    text: 'Keep your key file and its passphrase safe: without enough guardians, the votes can never be counted.',
  },
  count: {
    title: 'Counting the votes',
    text: 'The guardians shuffle the ballots or add them up, so that nobody can tell whose is which, and then unlock them together.',
  },
  counted: {
    title: 'The votes are counted',
    text: 'Keep your key file until the organisers have published the result. Then delete it.',
  },
  published: {
    title: 'The result is published. Delete your key file',
    text: 'Delete every copy, and empty the bin. As long as enough guardians’ files exist, whoever gathers them could read how each person voted.',
  },
  stopped: {
    title: 'The key ceremony has failed',
    text: 'A guardian’s computer found a fault in another’s part, so this election cannot go on. The organisers must make a new one, and invite you again.',
  },
};

export const WORDS = {
  list: 'Your twelve words',
  who: (guardians: readonly string[], quorum: number): string =>
    `This election has ${some(guardians.length, 'guardian')}: ${all(guardians)}. It takes ${quorum} of them to unlock the votes. If a name is strange to you or appears twice, do not confirm.`,
  weak: 'This election has weak safeguards, which you accept by confirming',
  question: 'Did each of them, and the organiser, read the same words as yours?',
  same: 'Yes, all the same',
  differ: 'No, something differs',
  differTitle: 'Do not go on',
  differText:
    'If the words or the guardians differ, someone may be tampering with this election. Say so on the call. Nobody can vote until you confirm, and the organisers must make a new election. If a word was only misheard, compare again.',
  again: 'Compare again',
  confirmedTitle: 'You have confirmed the words',
  confirmedText: 'Those who have not yet confirmed may still need to hear yours.',
  report: 'This guardian says that the twelve words, or the guardians on the call, were not as their page shows.',
};

export const QUESTIONS = {
  title: 'Your decision is needed',
  agree: 'I agree',
  refuse: 'I do not agree',
  refusedTitle: 'You have not agreed',
  refusedText:
    'Your key does nothing more. Talk to the organisers and the other guardians. You can come back at any time.',
  firstCount: 'Is this the first time that you count this election?',
  firstCountWhy:
    'Nobody honest will ask you to count twice: two counts can reveal how someone voted. From now on, this browser or computer remembers which ballots you count, and refuses any others. So use only this one.',
  first: 'Yes, I have not counted it before',
  notFirst: 'No, or I am not sure',
  notFirstTitle: 'Do not count again',
  notFirstText:
    'Your key has signed nothing here. The server shows no sign of an earlier count by you. Call the other guardians, and tell them what you remember.',
  back: 'Back to the question',
};

export const COUNT = {
  events: 'What happened while you were away',
  ballots: 'Ballots to count',
  ballotsOf: (ballots: number, voters: number): string => `${number(ballots)}, from a roll of ${some(voters, 'voter')}`,
  superseded: 'Superseded ballots',
  supersededCount: (count: number): string =>
    count === 0 ? 'None' : `${number(count)} (if a voter votes again, only the last ballot counts)`,
  uneventful: 'Voting closed as planned, and the roll was not changed while it was open.',
  question: 'Do you accept this, and count the ballots?',
  questionHint: 'If any of it is news to you, ask the organisers first.',
  accept: 'Yes, count the ballots',
  once: 'You count these ballots, and no others. Nobody honest will ask you to start again on another computer.',
};

export const EVENTS = {
  extended: (at: string, planned: string): string => `Voting was extended from ${planned} until ${at}.`,
  'closed-early': (at: string, planned: string): string =>
    `Voting was closed early, on ${at}. It was to last until ${planned}.`,
  restored: (at: string, backupAt: string): string =>
    `The server was restored from a backup, so ballots cast between ${backupAt} and ${at} may be lost.`,
  added: (voters: number): string => `The organisers added ${some(voters, 'voter')} after voting had opened.`,
  replaced: (voters: number): string => `The organisers replaced ${some(voters, 'voting link')}.`,
  'struck-off': (voters: number): string => `The organisers struck ${some(voters, 'voter')} off the roll.`,
  paper: (voters: number): string => `The organisers marked ${some(voters, 'voter')} as voting on paper.`,
};

export const PROGRESS = {
  entries: (checked: number, entries: number): string =>
    `Checked ${number(checked)} of ${some(entries, 'entry', 'entries')}`,
  verifyShuffle: 'Checking another guardian’s shuffle',
  shuffle: 'Shuffling the ballots',
  decrypt: 'Unlocking the ballots or their totals with your key',
  working: 'Working',
  waitingFor: (names: readonly string[]): string => `Waiting for ${all(names)}.`,
  waitingForAny: (names: readonly string[]): string =>
    `Waiting for ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names)}.`,
  organiser: 'the organiser',
  registrar: 'the registrar to confirm the ballots',
  keepOpen: 'Keep this page open. It may stay in the background.',
  mayClose: 'You can close this page',
  mayCloseForNow:
    'Nothing is needed of you now. If you leave it open, it does your next step by itself. Otherwise the organisers tell you when to open it again, with your key file.',
  stayForOthers: 'It is quickest if you leave this page open. If you must close it, nothing is lost.',
  mayCloseUntilUnlocking:
    'You will be needed once more, to unlock the ballots. If you leave the page open, it does that by itself. Otherwise the organisers tell you when to come back.',
  mayCloseUntilCount: (time: string): string =>
    `Voting closes on ${time}. Come back with your key file then. Nothing needs to stay switched on.`,
  mayCloseLater:
    'Your part is done, unless another guardian’s turns out to be faulty. Keep your key file until the result is published.',
  proofTitle: 'The organisers ask you to open your key file once more',
  proofText: 'That shows that you still have it, before voting opens.',
  proofButton: 'Open my key file again',
  stop: 'Stop, and come back later',
  lock: 'Close my key file',
  publicPage: 'See the election’s public page',
};

export const GUARDIANS = {
  caption: (quorum: number, guardians: number, counting: boolean): string =>
    counting && quorum < guardians
      ? `The guardians: any ${quorum} of the ${guardians} are enough`
      : 'The guardians: all are needed for this step',
  name: 'Name',
  presence: 'Now',
  progress: 'Done so far',
  you: (name: string): string => `${name} (you)`,
  here: 'Here',
  away: 'Away',
  rounds: (rounds: number): string => `${rounds} of 3 rounds`,
  confirmed: 'Confirmed the words',
  notConfirmed: 'Has yet to confirm',
  nothing: 'Nothing yet',
  signed: 'Checked the ballots',
  shuffled: 'Checked and shuffled',
  decrypted: 'Unlocked',
  partly: (what: string, done: number, lists: number): string =>
    done < lists ? `${what}: ${done} of ${lists} parts` : what,
};

export const RECEIPTS = {
  summary: 'If a voter has given you a receipt',
  label: 'Voters’ receipts',
  hint: 'Your key then counts only if the ballots match them. They do not show how anyone voted.',
  notCosigned: 'The registrar has not signed it.',
  lost: (count: number): string =>
    `The server says that it was restored from a backup, and its ballots do not match ${some(count, 'receipt')} that you were given. Votes were lost or dropped. Ask the organisers and the voters concerned first. Count the remaining ballots all the same?`,
  kept: (count: number): string => `The ballots are held to ${some(count, 'receipt')}.`,
};

export const SET_UP = {
  title: 'Guardian’s page',
  lead: 'As a guardian, you hold a part of the key that keeps an election’s votes secret. You are needed before voting opens, and again for the count.',
  firstTime: 'The first time',
  firstTimeText: 'Have the link from your invitation at hand. It takes a few minutes.',
  begin: 'Start with my invitation',
  returning: 'Coming back',
  returningText: 'Have your key file and its passphrase at hand.',
  step: (step: number): string => `Step ${step} of 4`,
  back: 'Back',
  next: 'Continue',
  pasteTitle: 'Paste your invitation',
  pasteLabel: 'The invitation’s link',
  pasteHint: 'Copy it from your email, or from the page where you got this one.',
  passphraseTitle: 'Choose a passphrase',
  invited: (name: string, by: string, title: string): string =>
    `${name}, you are invited by ${by} to be a guardian of “${title}”.`,
  server: (host: string): string => `The election runs at ${host}. Go on only if you expected that.`,
  passphraseLabel: 'Passphrase',
  passphraseHint: (length: number): string =>
    `It locks your key file. Use at least ${length} characters, such as five unrelated words. Write it down: nobody can reset it.`,
  repeatLabel: 'Type it again',
  show: 'Show the passphrase',
  make: 'Make my key file',
  saveTitle: 'Save your key file',
  saveText:
    'You will need it for the count. Keep it in one folder with this page, and put a copy on a USB stick. Never send it to anyone, not even to the organisers.',
  save: 'Save my key file',
  saveAgain: 'Save it again',
  saved: (name: string): string => `Look for “${name}”, usually in your Downloads folder.`,
  proveTitle: 'Open the file that you saved',
  proveText: 'This shows that the file and your passphrase work, before the election relies on them.',
  forgotten: 'Choose another passphrase',
  openTitle: 'Open your key file',
  openText: 'The file and the passphrase stay on this computer.',
  fileLabel: 'Key file',
  fileHint: 'Its name begins with “guardian-key”.',
  open: 'Open my key file',
  notFromDiskTitle: 'Save this page first',
  notFromDiskText:
    'This page works only as a file on your own computer, because a website could change it between your visits. Follow the link in your invitation, save the page from there, and open the saved file.',
};

export const LANDING = {
  title: 'You are invited to be a guardian',
  lead: 'Guardians keep the votes secret. Each holds a part of the election’s key, so that neither the organisers nor the server can read a ballot. You need a laptop for a short call before voting opens, and again for the count.',
  loading: 'Reading your invitation',
  download: 'Save the guardian’s page',
  downloadText: 'It is one file. Keep it until the election is over.',
  copy: 'Copy your invitation’s link',
  copyText: 'It is for you alone.',
  copyButton: 'Copy the link',
  copied: 'Copied.',
  notCopied: 'Copy the selected link by hand.',
  open: 'Open the saved page',
  openText: (name: string): string =>
    `Double-click “${name}”, usually in your Downloads folder. Paste the link there, and it leads you through the rest.`,
  returningTitle: 'Open your saved guardian’s page',
  returningText:
    'To come back to an election, open the page that you saved, and then your key file. If you have lost the page, save it again.',
  check: 'How to check the page',
  checkText:
    'The page must be the one that Tabella released. Compare its SHA-256 with the one that someone you trust gets from their own copy of the same release, by “tabella guardian page”. This server says that it is:',
  checkCommands: (name: string): string[] => [`shasum -a 256 ${name}`, `certutil -hashfile ${name} SHA256`],
  checkHow: 'To see that of your file, run the first line on macOS or Linux, or the second on Windows:',
};

export const TERMINAL = {
  yesOrNo: 'Type yes or no: ',
  noAnswer: 'The question was not answered, and nothing was agreed to.',
  agreeWith: (subject: string): string =>
    `There is no terminal to ask on. To answer yes, run this again with --agree ${subject}`,
  mayLeave: 'Nothing is needed of you at this moment, so you can stop and come back later.',
  runAgain: 'Run this command again.',
  exists: (file: string): string => `${file} exists already, and is not replaced. Name another file with --out.`,
  saved: (file: string): string => `Your key file is ${file}. Keep a copy, and never send it to anyone.`,
  next: (command: string): string => `For the key ceremony, and later for the count, run: ${command}`,
};
