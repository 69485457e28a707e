/** The fixed words of notices. The translations are model-made. */
const ENGLISH = {
  ballotSubject: 'A vote was cast with your card',
  changeSubject: 'A change to your voting card',
  ballot:
    'A vote was cast with your voting card. If that was you, there is nothing more to do. This message does not show how you voted.',
  replaced: 'Your voting card was replaced. The old one no longer works. The new one comes separately.',
  reinstated: 'You are on the roll of voters again. Your old card still does not work. A new one comes separately.',
  'struck-off': 'You were struck off the roll of voters. Your voting card no longer works.',
  paper: 'You were marked as voting on paper. Your voting card no longer works online.',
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

export type NoticeWords = Readonly<typeof ENGLISH>;

const GERMAN: NoticeWords = {
  ballotSubject: 'Mit Ihrer Karte wurde abgestimmt',
  changeSubject: 'Eine Änderung an Ihrer Stimmkarte',
  ballot:
    'Mit Ihrer Stimmkarte wurde eine Stimme abgegeben. Wenn Sie das waren, ist nichts weiter zu tun. Diese Nachricht zeigt nicht, wie Sie abgestimmt haben.',
  replaced: 'Ihre Stimmkarte wurde ersetzt. Die alte gilt nicht mehr. Die neue erhalten Sie separat.',
  reinstated:
    'Sie stehen wieder im Wählerverzeichnis. Ihre alte Karte gilt weiterhin nicht. Eine neue erhalten Sie separat.',
  'struck-off': 'Sie wurden aus dem Wählerverzeichnis gestrichen. Ihre Stimmkarte gilt nicht mehr.',
  paper: 'Es wurde vermerkt, dass Sie auf Papier abstimmen. Ihre Stimmkarte gilt online nicht mehr.',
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
};

const FRENCH: NoticeWords = {
  ballotSubject: 'Un vote a été déposé avec votre carte',
  changeSubject: 'Un changement concerne votre carte de vote',
  ballot:
    'Un vote a été déposé avec votre carte de vote. Si c’était vous, il n’y a rien de plus à faire. Ce message ne montre pas comment vous avez voté.',
  replaced:
    'Votre carte de vote a été remplacée. L’ancienne ne fonctionne plus. La nouvelle vous parviendra séparément.',
  reinstated:
    'Vous figurez de nouveau sur la liste électorale. Votre ancienne carte ne fonctionne toujours pas. Une nouvelle vous parviendra séparément.',
  'struck-off': 'Votre nom a été radié de la liste électorale. Votre carte de vote ne fonctionne plus.',
  paper: 'Il a été noté que vous votez sur papier. Votre carte de vote ne fonctionne plus en ligne.',
  'old-address': 'Cette adresse e-mail a été retirée de la liste électorale. Aucun autre message n’y sera envoyé.',
  'new-address': 'Cette adresse e-mail a été inscrite à votre nom sur la liste électorale.',
  'birth-date': 'Votre date de naissance a été modifiée sur la liste électorale.',
  notYourBallotTitle: 'Si vous n’avez pas voté',
  notYourBallot:
    'Quelqu’un d’autre a utilisé votre carte. Prévenez tout de suite les organisateurs, plusieurs d’entre eux si possible, et conservez ce message.',
  unexpectedTitle: 'Si vous ne vous y attendiez pas, ou si une carte annoncée n’arrive pas',
  unexpected:
    'Vous pourriez perdre votre voix, ou quelqu’un pourrait voter à votre place. Prévenez tout de suite les organisateurs, plusieurs d’entre eux si possible, et conservez ce message.',
};

const ITALIAN: NoticeWords = {
  ballotSubject: 'Con la sua carta è stato espresso un voto',
  changeSubject: 'Una modifica alla sua carta di voto',
  ballot:
    'Con la sua carta di voto è stato espresso un voto. Se ha votato lei, non deve fare altro. Questo messaggio non mostra come ha votato.',
  replaced: 'La sua carta di voto è stata sostituita. Quella vecchia non funziona più. La nuova le arriverà a parte.',
  reinstated:
    'Il suo nome è di nuovo nella lista elettorale. La vecchia carta continua a non funzionare. Una nuova le arriverà a parte.',
  'struck-off': 'Il suo nome è stato cancellato dalla lista elettorale. La sua carta di voto non funziona più.',
  paper: 'È stato annotato che lei vota con la scheda cartacea. La sua carta di voto non funziona più online.',
  'old-address': 'Questo indirizzo e-mail è stato tolto dalla lista elettorale. Qui non arriveranno altri messaggi.',
  'new-address': 'Questo indirizzo e-mail è stato inserito a suo nome nella lista elettorale.',
  'birth-date': 'La sua data di nascita nella lista elettorale è stata modificata.',
  notYourBallotTitle: 'Se non ha votato lei',
  notYourBallot:
    'Qualcun altro ha usato la sua carta. Avvisi subito gli organizzatori, se possibile più di uno, e conservi questo messaggio.',
  unexpectedTitle: 'Se non se lo aspettava, o se una carta annunciata non arriva',
  unexpected:
    'Potrebbe perdere il suo voto, o qualcuno potrebbe votare al suo posto. Avvisi subito gli organizzatori, se possibile più di uno, e conservi questo messaggio.',
};

const SPANISH: NoticeWords = {
  ballotSubject: 'Se ha votado con su tarjeta',
  changeSubject: 'Un cambio en su tarjeta de voto',
  ballot:
    'Se ha emitido un voto con su tarjeta de voto. Si fue usted, no tiene que hacer nada más. Este mensaje no muestra qué ha votado.',
  replaced: 'Su tarjeta de voto ha sido sustituida. La anterior ya no funciona. La nueva le llegará por separado.',
  reinstated:
    'Vuelve a figurar en el censo. Su tarjeta anterior sigue sin funcionar. Le llegará una nueva por separado.',
  'struck-off': 'Se le ha dado de baja en el censo. Su tarjeta de voto ya no funciona.',
  paper: 'Se ha anotado que usted vota en papel. Su tarjeta de voto ya no funciona en línea.',
  'old-address': 'Esta dirección de correo se ha retirado del censo. Aquí no llegarán más mensajes.',
  'new-address': 'Esta dirección de correo se ha inscrito a su nombre en el censo.',
  'birth-date': 'Se ha cambiado su fecha de nacimiento en el censo.',
  notYourBallotTitle: 'Si usted no ha votado',
  notYourBallot:
    'Otra persona ha usado su tarjeta. Avise enseguida a la organización, a más de una persona si puede, y guarde este mensaje.',
  unexpectedTitle: 'Si no lo esperaba, o si no llega una tarjeta anunciada',
  unexpected:
    'Podría perder su voto, o alguien podría votar en su lugar. Avise enseguida a la organización, a más de una persona si puede, y guarde este mensaje.',
};

const NOTICE_WORDS: Readonly<Record<string, NoticeWords>> = { de: GERMAN, fr: FRENCH, it: ITALIAN, es: SPANISH };

/** `locale` is that of the card's words. */
export const noticeWordsIn = (locale: string): NoticeWords => NOTICE_WORDS[locale] ?? ENGLISH;
