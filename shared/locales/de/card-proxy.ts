export default {
  subject: 'Sie stimmen für {name} ab',
  youAreProxy:
    'Sie haben die Vollmacht von {name} und geben diese Stimme mit einem eigenen Stimmzettel ab. Sie ist von Ihrer eigenen Stimme getrennt.',
  ballotOf: 'In Vollmacht für',
  allBallots: 'Ihr eigener Link führt nacheinander zu all Ihren Stimmzetteln.',
  button: 'Stimmzettel öffnen',
  onlyThis: 'Dieser Link öffnet nur den Stimmzettel von {name}:',
  keep: 'Wer diese Links hat, kann an Ihrer Stelle abstimmen und an der Stelle aller, die Sie vertreten.',
  alsoFor: 'Sie stimmen außerdem in Vollmacht ab für:',
  stillFor: 'In Vollmacht haben Sie noch nicht abgestimmt für:',
  notices: {
    'proxy-named':
      '{name} hat Ihre Vollmacht und stimmt bei dieser Abstimmung an Ihrer Stelle ab. Solange die Vollmacht gilt, können Sie nicht selbst abstimmen.',
    'proxy-ended': '{name} hat Ihre Vollmacht nicht mehr. Wie Sie selbst abstimmen, erfahren Sie gesondert.',
    'proxy-voted':
      '{name} hat mit Ihrer Vollmacht eine Stimme in Ihrem Namen gesendet. Diese Nachricht zeigt nicht, wie abgestimmt wurde.',
    'principal-voted':
      'Für {name} wurde eine Stimme gesendet. Sie haben die Vollmacht dieser Person. Wenn Sie das waren, ist nichts weiter zu tun. Diese Nachricht zeigt nicht, wie Sie abgestimmt haben.',
    'principal-lost': 'Sie haben die Vollmacht von {name} nicht mehr und können für diese Person nicht mehr abstimmen.',
    'principal-replaced':
      'Ihr Zugang zum Stimmzettel von {name} wurde ersetzt. Wie Sie in Vollmacht abstimmen, erfahren Sie gesondert.',
  },
  namedSubject: '{name} stimmt für Sie ab',
  votedSubject: 'Für {name} wurde eine Stimme gesendet',
  takeBackUntilClose:
    'Wenn Sie doch selbst abstimmen möchten, widerrufen Sie die Vollmacht vor dem Ende der Abstimmung.',
  takeBackUntilVote:
    'Wenn Sie doch selbst abstimmen möchten, widerrufen Sie die Vollmacht, bevor damit abgestimmt wurde. Danach ist es zu spät.',
  takeBackButton: 'Vollmacht widerrufen',
  notAgreedTitle: 'Wenn Sie diese Vollmacht nicht erteilt haben',
  letter: {
    heading: 'Mitteilung über eine Vollmacht',
    takeBack:
      'Wenn Sie doch selbst abstimmen möchten, bitten Sie die Wahlleitung, die Vollmacht zu beenden, bevor damit abgestimmt wurde. Sie erhalten dann Ihre Unterlagen.',
    notAgreed:
      'Wenn Sie diese Vollmacht nicht erteilt haben, melden Sie es sofort der Wahlleitung, möglichst mehr als einer Person, und bewahren Sie diesen Brief auf.',
  },
};
