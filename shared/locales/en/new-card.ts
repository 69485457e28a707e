/** The page on which a voter asks for a new card. */
export default {
  title: 'Ask for a new card',
  how: 'Enter the email address that the organisers have for you. You get a link there. Your card stays as it is until you open that link and confirm.',
  email: 'Your email address',
  mistyped: 'Enter an address such as name@example.org.',
  ask: 'Send me the link',
  askedTitle: 'Look in your mailbox',
  asked:
    'If this address is on the roll, a message is on its way. Look in spam too. If none comes within an hour, ask the organisers.',
  effect: 'Your old card will stop working for good, and a new one will be emailed to you.',
  confirm: 'Replace my card',
  confirmedTitle: 'Your new card is on its way',
  confirmed: 'It comes by email, usually within minutes. Open it on another device than the one you vote on.',
  askAgain: 'Ask for a new link',
  notOffered: 'In this election, only the organisers replace cards. Ask them for a new one.',
  closed: 'Voting has closed, so there are no new cards.',
  hasVoted:
    'Your card has already voted, so it cannot be replaced. If you did not vote yourself, tell the organisers at once.',
  stale: 'This link is incomplete, too old, or for an earlier card. Nothing has changed.',
  'link.title': 'Ask for a new voting link',
  'link.how':
    'Enter the email address that the organisers have for you. You get a message there that asks you to confirm. Your old link works until you do.',
  'link.ask': 'Send me the message',
  'link.effect':
    'Your old link will stop working for good, and a new one will be emailed to you. If you have voted, that vote counts until you vote again.',
  'link.confirm': 'Replace my link',
  'link.confirmedTitle': 'Your new link is on its way',
  'link.confirmed': 'It comes by email, usually within minutes.',
  'link.askAgain': 'Ask again',
  'link.notOffered': 'In this election, only the organisers replace links. Ask them for a new one.',
  'link.closed': 'Voting has closed, so there are no new links.',
  'link.hasVoted':
    'You have voted, and your link cannot be replaced here. If you did not vote yourself, tell the organisers at once.',
  'link.stale': 'This request is incomplete, too old, or was used already. Nothing has changed.',
  tooMany: 'There were too many requests. Try again in a few minutes.',
  failed: 'That did not get through. It is safe to try again.',
};
