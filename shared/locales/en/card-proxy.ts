/** What emails and letters say about proxies. `{name}` is always the other person. */
export default {
  subject: 'You vote for {name}',
  youAreProxy:
    'You are the proxy of {name}, and cast their vote as a ballot of its own. It is separate from your own vote.',
  ballotOf: 'As proxy for',
  allBallots: 'Your own link leads to all your ballots, one after another.',
  button: 'Open your ballots',
  onlyThis: 'This link opens only the ballot of {name}:',
  keep: 'Whoever has these links can vote in your place, and in the place of those for whom you vote.',
  alsoFor: 'You also vote as the proxy of:',
  stillFor: 'As a proxy, you have not yet voted for:',
  notices: {
    'proxy-named':
      '{name} is your proxy, and votes in your place in this election. You cannot vote yourself while this proxy stands.',
    'proxy-ended': '{name} is no longer your proxy. You will be told separately how to vote yourself.',
    'proxy-voted': 'Your proxy, {name}, has sent a vote in your name. This message does not show how they voted.',
    'principal-voted':
      'A vote was sent for {name}, whose proxy you are. If that was you, there is nothing more to do. This message does not show how you voted.',
    'principal-lost': 'You are no longer the proxy of {name}, and can no longer vote for them.',
    'principal-replaced':
      'Your access to the ballot of {name}, whose proxy you are, was replaced. You will be told separately how to vote for them.',
  },
  namedSubject: '{name} votes for you',
  votedSubject: 'A vote was sent for {name}',
  takeBackUntilClose: 'To vote yourself after all, take the proxy back before voting closes.',
  takeBackUntilVote:
    'To vote yourself after all, take the proxy back before your proxy has voted. After that it is too late.',
  takeBackButton: 'Take the proxy back',
  notAgreedTitle: 'If you did not agree to this proxy',
  letter: {
    heading: 'Notice of a proxy',
    takeBack:
      'To vote yourself after all, ask the organisers to end the proxy before your proxy has voted. They will send you what you need to vote.',
    notAgreed:
      'If you did not agree to this proxy, tell the organisers at once, more than one of them if you can, and keep this letter.',
  },
};
