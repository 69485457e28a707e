/** A model-made translation. */
import type en from '../en/notices.ts';

export default {
  ballotSubject: 'Mit Ihrer Karte wurde abgestimmt',
  changeSubject: 'Eine Änderung an Ihrer Stimmkarte',
  ballot:
    'Mit Ihrer Stimmkarte wurde eine Stimme abgegeben. Wenn Sie das waren, ist nichts weiter zu tun. Diese Nachricht zeigt nicht, wie Sie abgestimmt haben.',
  replaced: 'Ihre Stimmkarte wurde ersetzt. Die alte gilt nicht mehr. Die neue erhalten Sie separat.',
  reinstated:
    'Sie stehen wieder im Wählerverzeichnis. Ihre alte Karte gilt weiterhin nicht. Eine neue erhalten Sie separat.',
  'struck-off': 'Sie wurden aus dem Wählerverzeichnis gestrichen. Ihre Stimmkarte gilt nicht mehr.',
  paper: 'Es wurde vermerkt, dass Sie auf Papier abstimmen. Ihre Stimmkarte gilt online nicht mehr.',
  envelope:
    'In Ihrem Namen wurde ein Umschlag mit einem Papierstimmzettel erfasst. Diese Nachricht zeigt nicht, wie Sie abgestimmt haben.',
  'old-address':
    'Diese E-Mail-Adresse wurde aus dem Wählerverzeichnis entfernt. Hierher kommen keine weiteren Nachrichten.',
  'new-address': 'Diese E-Mail-Adresse wurde für Sie ins Wählerverzeichnis eingetragen.',
  'birth-date': 'Ihr Geburtsdatum im Wählerverzeichnis wurde geändert.',
  notYourBallotTitle: 'Wenn Sie nicht abgestimmt haben',
  notYourBallot:
    'Jemand anderes hat Ihre Karte benutzt. Melden Sie es sofort der Wahlleitung, möglichst mehr als einer Person, und bewahren Sie diese Nachricht auf.',
  unexpectedTitle: 'Wenn Sie das nicht erwartet haben oder eine angekündigte Karte ausbleibt',
  unexpected:
    'Sie könnten Ihre Stimme verlieren, oder jemand könnte an Ihrer Stelle abstimmen. Melden Sie es sofort der Wahlleitung, möglichst mehr als einer Person, und bewahren Sie diese Nachricht auf.',
} satisfies typeof en;
