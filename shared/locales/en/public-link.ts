/** The public pages of voting by link. There, a message that begins with `link.` stands in for the one without. */
export default {
  'link.sample.text': 'Anyone may take one of its links, so it decides nothing.',
  'link.oneMachine.text':
    'The keys to the ballots are on that server. Whoever controls it could read votes, or vote with others’ links.',
  'link.action.try': 'Try it with a sample link',
  'link.action.vote': 'Vote',
  'link.action.practise': 'Try the practice ballot',
  'link.tab.samples': 'Sample links',
  'link.revoked': 'Links replaced or cancelled: {{cards}}',
  'link.fingerprint.hint':
    'Your browser worked this out from the election’s rules and keys. Two people who see the same one see the same election.',
  'link.restored.again':
    'If you voted in that time, open your link and vote again, even if you have a receipt. If your link came in that time and no longer works, ask for a new one.',
  'link.rule.delivery': 'How voters get in',
  'link.rule.printed': 'Each voter gets a letter with a personal QR code. No link is sent by email.',
  'link.remark.emailed-cards':
    'Each voter gets a personal link by email, or a letter if they have no address. Whoever can read that email can vote with the link.',
  'link.rule.markedPaper':
    'A voter may give up their link to vote on paper. Officials enter the totals, which no proof covers.',
  'link.board.lead':
    'The board is a public list that can only grow. Every ballot is on it, encrypted and without a name. Your tracker shows whether yours counts, and nothing about how you voted.',
  'link.tracker.hint':
    'The 64 characters on your receipt, or in the email about your vote. Spaces and capitals do not matter.',
  'link.verdict.foundText':
    'It will be counted unless a later ballot takes its place. Look again after voting has closed.',
  'link.verdict.absentText':
    'Check every character, and that this is the right election. If you have a receipt or an email with this tracker, keep it and tell the officials.',
  'link.step.cosignatures': 'The registrar signed the same checkpoint',
  'link.entry.ballot': 'A voter cast an encrypted ballot.',
  'link.entry.cards': '{{author}} issued or cancelled voters’ links.',
  'link.entry.cards-closed': '{{author}} confirmed which ballots are to be counted.',
  'link.role.registrar': 'Sends the links, and witnesses each ballot',
  'link.verify.compare': 'Compare this fingerprint with the one that a guardian has:',
  'link.check.entry-order': 'Every entry came in its turn, and only each voter’s last ballot is in the box',
  'link.check.ballot-proof': 'Every ballot proves that it is no copy of another',
  'link.check.ballot-locks': 'The registrar witnessed every ballot',
  'link.samples.title': 'Here is your link',
  'link.samples.lead': 'In a real election it would come by email, for you alone.',
  'link.samples.vote': 'Vote with this link',
  'link.samples.hand': 'Your sample links',
  'link.samples.once': 'Each link is one voter’s.',
  'link.samples.number': 'Link {{number}}',
  'link.samples.more': 'Get unused links',
  'link.samples.none': 'There are no more unused sample links.',
  'link.samples.notOpen': 'Sample links can vote only while voting is open.',
  'link.samples.realText': 'Its links go to its voters only.',
  'link.card': 'Personal link',
  'link.card.sample': 'Sample link',
  'card.link': 'Open it, choose and cast',
  'card.linkText': 'There is nothing to type, and no code to compare.',
  'card.check': 'Check, if you like',
  'card.checkText':
    'The receipt offers a QR code for a second device. That must show your choices, and this card number.',
  'card.neverForward': 'Never pass a real link on: whoever has it can vote in your place.',
  superseded: 'Earlier ballots superseded by voting again: {{ballots}}',
  'rule.signOn': 'Voters sign in with their organisation’s account. Whoever controls that account can vote with it.',
  'rule.again': 'Voting again',
  'rule.mayVoteAgain':
    'Voters can vote again until the close, and only their last ballot counts. A voter with no email address votes once.',
  'rule.voteOnce': 'Each voter votes once, and cannot change that vote.',
  'secrecy.quorum': 'Fewer than that learn nothing about any vote, even with the server’s help.',
  'secrecy.absent_one': 'The count goes on if one is away.',
  'secrecy.absent_other': 'The count goes on if {{count}} are away.',
  'secrecy.noAbsent': 'There is no result unless every one takes part in the count.',
  'verdict.boxed': 'This ballot will be counted',
  'verdict.boxedText': 'Voting has closed, and it is in the box.',
  'verdict.counted': 'This ballot was counted',
  'verdict.countedText': 'It was in the box from which the result was counted.',
  'verdict.superseded': 'This ballot was superseded',
  'verdict.supersededText':
    'A later ballot of the same voter took its place, so this one does not count. If you voted again, look up the tracker of your last vote. If you did not, tell the officials at once.',
  'step.later': 'Whether a later ballot took its place',
  'step.laterText': 'Your browser read all {{size}} entries that the server has signed.',
  'step.laterUnread':
    'This is the server’s word, since the board is too long to read here. The election’s record shows whether it is true.',
  'registrar.few': 'The registrar has not signed it yet. Look again in a moment.',
  'entry.words-confirmation': '{{author}} confirmed the twelve words that stand for the election’s keys.',
  'consent.words': 'The officials confirmed that they compared the twelve words with the guardians.',
  'entry.supersedes': 'It takes the place of an earlier ballot of the same voter.',
  'about.link': 'Voting by link',
  'about.linkText':
    'In many elections you open a personal link or sign in, and compare no codes. You get an email about each ballot, and can often vote again until the close. Only your last ballot counts. The guardians can be people who keep their keys on their own computers.',
  'byLink.intended':
    'If you check your ballot on an honest second device and read the emails about it, and your mailbox and the registrar are honest.',
  'byLink.eligible':
    'If the list of voters is right, the registrar is honest and the links stayed secret. A dishonest registrar could replace your ballot: your tracker then shows as superseded, so look it up after the close.',
  'byLink.secret':
    'If your device, the code that it is sent, the guardians’ page and the registrar are honest, and fewer guardians than a quorum cheat. The way in which a later ballot replaces an earlier one is Tabella’s own, and has no published proof.',
  'byLink.available': 'Voting needs the server and the registrar. The count needs a quorum of guardians too.',
};
