/** The voter's screens for the second factor. */
export default {
  next: 'Continue',
  date: {
    title: 'What is your date of birth?',
    why: 'This election asks for it, so that a lost card is of little use to anyone else. The date itself does not leave this device.',
    legend: 'Date of birth',
    hint: 'For example, 27 3 1985',
    day: 'Day',
    month: 'Month',
    year: 'Year',
    invalid: 'Type a real date, with four digits for the year.',
    wrong:
      'That is not the date that the organisers have for this card. If you typed it correctly, ask them. After {{most}} wrong dates the card is blocked.',
  },
  blocked: {
    title: 'This card is blocked',
    text: 'A wrong date of birth was given too often. Ask the organisers for a new card, and tell them if that was not you.',
  },
  signOn: {
    title: 'Sign in to your organisation',
    why: 'This election asks for it, so that a lost card is of no use to anyone else. Your organisation sees that you sign in, and never how you vote.',
    go: 'Sign in (new tab)',
    stay: 'Keep this tab open. It goes on by itself once you have signed in.',
    done: 'I have signed in',
    missing: 'You are not signed in yet. Sign in first.',
    wrong:
      'This card was issued to someone other than the person who signed in. Sign in with your own account, or ask the organisers.',
  },
  back: {
    doneTitle: 'You are signed in',
    done: 'Close this tab, and go on in the tab in which you typed your start code.',
    failedTitle: 'Signing in did not work',
    failed:
      'Close this tab, and try again in the tab in which you typed your start code. If this goes on, tell the organisers.',
    noClaim: 'Your organisation did not confirm the detail by which the organisers know you. Tell the organisers.',
    lost: 'If that tab is gone, start again here',
  },
};
