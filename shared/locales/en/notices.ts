/** The emails that tell voters what happened to their card. */
export default {
  ballotSubject: 'A vote was cast with your card',
  changeSubject: 'A change to your voting card',
  ballot:
    'A vote was cast with your voting card. If that was you, there is nothing more to do. This message does not show how you voted.',
  replaced: 'Your voting card was replaced. The old one no longer works. The new one comes separately.',
  reinstated: 'You are on the roll of voters again. Your old card still does not work. A new one comes separately.',
  'struck-off': 'You were struck off the roll of voters. Your voting card no longer works.',
  paper: 'You were marked as voting on paper. Your voting card no longer works online.',
  envelope: 'An envelope with a paper ballot was recorded in your name. This message does not show how you voted.',
  'old-address': 'This email address was taken off the roll of voters. No further messages will come here.',
  'new-address': 'This email address was put on the roll of voters for you.',
  'birth-date': 'Your date of birth on the roll of voters was changed.',
  notYourBallotTitle: 'If you did not vote',
  notYourBallot:
    'Someone else has used your card. Tell the organisers at once, more than one of them if you can, and keep this message.',
  unexpectedTitle: 'If you did not expect this, or a promised card does not arrive',
  unexpected:
    'You could lose your vote, or someone could vote in your place. Tell the organisers at once, more than one of them if you can, and keep this message.',
};
