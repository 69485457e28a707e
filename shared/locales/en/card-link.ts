/** What emails and letters say where people vote by link. These stand in for the words about cards. */
export default {
  mail: {
    cardSubject: 'Your link to vote',
    invitation: 'Here is your personal link to vote.',
    button: 'Vote now',
    again: 'You can vote again until voting closes. Only your last vote counts.',
    once: 'You can vote once.',
    secondFactor: {
      'birth-date': 'Your date of birth',
      'sign-on': 'Your account at your organisation',
    },
    keepTitle: 'Do not forward this message',
    keep: 'Whoever has this link can vote in your place. You get an email each time that a vote is sent with it.',
    replaces: 'This link replaces your earlier one, which no longer works.',
    voteStands: 'A vote was already cast in your name. It counts unless you vote again.',
    signOnSubject: 'You are invited to vote',
    signOn: 'To vote, open the election’s page and sign in with your account at your organisation.',
    signOnButton: 'Sign in and vote',
    reminder: 'You have not voted yet. If you began and did not finish, your vote does not count until you do.',
    needCard: 'Use the link or the letter that you were sent.',
    lostAskOrganisers: 'If you cannot find it, ask the organisers for a new one.',
    lostAskHere: 'If you cannot find it, ask for a new link here:',
    linkSubject: 'Your request for a new voting link',
    asked: 'Someone asked for a new voting link for this address.',
    link: 'If that was you, open this page within 24 hours and confirm. Your old voting link then stops working, and a new one is sent to this address.',
    notYou: 'If it was not you, do nothing: your voting link stays as it is.',
    hasVoted:
      'A vote was already cast in your name, and you cannot get a new link. If you did not vote yourself, tell the organisers at once.',
    tooOften: 'Your link has been replaced several times already. Ask the organisers if you need another.',
  },
  notices: {
    ballotSubject: 'A vote was sent in your name',
    changeSubject: 'A change to how you vote',
    ballot:
      'A vote was sent in your name. If that was you, and you saw your receipt, there is nothing more to do. This message does not show how you voted.',
    sentAt: 'Sent',
    tracker: 'Tracker',
    compare:
      'If you check your vote on a second device, it must show this card number and this tracker. After voting closes, you can look the tracker up on the election’s page to see whether it counts.',
    notYourBallotTitle: 'If this was not you',
    notYourBallot:
      'Someone else has voted in your name. Tell the organisers at once, more than one of them if you can, and keep this message.',
    takeBackLink: 'Ask them for a new link, and vote with it: only the last vote counts.',
    takeBackSignOn:
      'Change your account’s password, ask them to replace your card, and vote again: only the last vote counts.',
    replaced:
      'Your access to this election was replaced. An earlier link or letter no longer works. You will be told separately how to vote.',
    reinstated:
      'You are on the roll of voters again. An earlier link or letter still does not work. You will be told separately how to vote.',
    'struck-off': 'You were struck off the roll of voters, and can no longer vote.',
    paper: 'You were marked as voting on paper, and can no longer vote online.',
    unexpectedTitle: 'If you did not expect this, or if nothing more arrives',
  },
  letter: {
    card: 'Your invitation to vote',
    steps: [
      'Scan the QR code below with your phone’s camera. Or open the address above, and type your start code.',
      'Make your choices, check them, and send them.',
      'Your vote is cast when the screen shows your receipt.',
    ],
    warnings: [
      'Keep this letter secret: whoever has its code can vote in your place.',
      'This letter votes once. If the screen says that it has voted, and you have not, tell the organisers at once.',
    ],
    cardIdHint: 'If you check your vote on a second device, it must show this number.',
  },
};
