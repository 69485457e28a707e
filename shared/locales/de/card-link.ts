/** A model-made translation. */
import type en from '../en/card-link.ts';

export default {
  mail: {
    cardSubject: 'Ihr Link zur Stimmabgabe',
    invitation: 'Hier ist Ihr persönlicher Link zur Stimmabgabe.',
    button: 'Jetzt abstimmen',
    again: 'Bis zum Ende der Abstimmung können Sie erneut abstimmen. Nur Ihre letzte Stimme zählt.',
    once: 'Sie können einmal abstimmen.',
    secondFactor: {
      'birth-date': 'Ihr Geburtsdatum',
      'sign-on': 'Ihr Konto bei Ihrer Organisation',
    },
    keepTitle: 'Leiten Sie diese Nachricht nicht weiter',
    keep: 'Wer diesen Link hat, kann an Ihrer Stelle abstimmen. Sie erhalten jedes Mal eine E-Mail, wenn damit eine Stimme gesendet wird.',
    replaces: 'Dieser Link ersetzt Ihren früheren, der nicht mehr gilt.',
    voteStands: 'In Ihrem Namen wurde schon eine Stimme abgegeben. Sie zählt, wenn Sie nicht erneut abstimmen.',
    signOnSubject: 'Einladung zur Stimmabgabe',
    signOn:
      'Um abzustimmen, öffnen Sie die Seite der Abstimmung und melden Sie sich mit Ihrem Konto bei Ihrer Organisation an.',
    signOnButton: 'Anmelden und abstimmen',
    reminder:
      'Sie haben noch nicht abgestimmt. Falls Sie begonnen und nicht abgeschlossen haben, zählt Ihre Stimme erst, wenn Sie das nachholen.',
    needCard: 'Verwenden Sie den Link oder den Brief, den Sie erhalten haben.',
    lostAskOrganisers: 'Wenn Sie ihn nicht finden, bitten Sie die Wahlleitung um einen neuen.',
    lostAskHere: 'Wenn Sie ihn nicht finden, fordern Sie hier einen neuen Link an:',
    linkSubject: 'Ihre Anfrage nach einem neuen Link zur Stimmabgabe',
    asked: 'Jemand hat für diese Adresse einen neuen Link zur Stimmabgabe angefordert.',
    link: 'Wenn Sie das waren, öffnen Sie innerhalb von 24 Stunden diese Seite und bestätigen Sie. Ihr alter Link gilt dann nicht mehr, und ein neuer geht an diese Adresse.',
    notYou: 'Wenn Sie es nicht waren, tun Sie nichts: Ihr Link bleibt, wie er ist.',
    hasVoted:
      'In Ihrem Namen wurde schon abgestimmt, und Sie können keinen neuen Link erhalten. Wenn Sie nicht selbst abgestimmt haben, melden Sie es sofort der Wahlleitung.',
    tooOften:
      'Ihr Link wurde schon mehrmals ersetzt. Wenden Sie sich an die Wahlleitung, wenn Sie einen weiteren brauchen.',
  },
  notices: {
    ballotSubject: 'In Ihrem Namen wurde eine Stimme gesendet',
    changeSubject: 'Eine Änderung an Ihrer Stimmabgabe',
    ballot:
      'In Ihrem Namen wurde eine Stimme gesendet. Wenn Sie das waren und Ihre Quittung gesehen haben, ist nichts weiter zu tun. Diese Nachricht zeigt nicht, wie Sie abgestimmt haben.',
    sentAt: 'Gesendet',
    tracker: 'Tracker',
    compare:
      'Wenn Sie Ihre Stimme auf einem zweiten Gerät prüfen, muss es diese Kartennummer und diesen Tracker zeigen. Nach dem Ende der Abstimmung können Sie den Tracker auf der Seite der Abstimmung suchen und sehen, ob die Stimme zählt.',
    notYourBallotTitle: 'Wenn Sie das nicht waren',
    notYourBallot:
      'Jemand anderes hat in Ihrem Namen abgestimmt. Melden Sie es sofort der Wahlleitung, möglichst mehr als einer Person, und bewahren Sie diese Nachricht auf.',
    takeBackLink: 'Bitten Sie um einen neuen Link und stimmen Sie damit ab: Nur die letzte Stimme zählt.',
    takeBackSignOn:
      'Ändern Sie das Passwort Ihres Kontos, lassen Sie Ihre Karte ersetzen und stimmen Sie erneut ab: Nur die letzte Stimme zählt.',
    replaced:
      'Ihr Zugang zu dieser Abstimmung wurde ersetzt. Ein früherer Link oder Brief gilt nicht mehr. Wie Sie abstimmen, erfahren Sie separat.',
    reinstated:
      'Sie stehen wieder im Wählerverzeichnis. Ein früherer Link oder Brief gilt weiterhin nicht. Wie Sie abstimmen, erfahren Sie separat.',
    'struck-off': 'Sie wurden aus dem Wählerverzeichnis gestrichen und können nicht mehr abstimmen.',
    paper: 'Es wurde vermerkt, dass Sie auf Papier abstimmen. Online können Sie nicht mehr abstimmen.',
    unexpectedTitle: 'Wenn Sie das nicht erwartet haben oder Angekündigtes ausbleibt',
  },
  letter: {
    card: 'Ihre Einladung zur Stimmabgabe',
    steps: [
      'Scannen Sie den QR-Code unten mit der Kamera Ihres Telefons. Oder öffnen Sie die Adresse oben und geben Sie Ihren Startcode ein.',
      'Treffen Sie Ihre Auswahl, prüfen Sie sie und senden Sie sie ab.',
      'Ihre Stimme ist abgegeben, wenn der Bildschirm Ihre Quittung zeigt.',
    ],
    warnings: [
      'Halten Sie diesen Brief geheim: Wer den Code hat, kann an Ihrer Stelle abstimmen.',
      'Mit diesem Brief lässt sich einmal abstimmen. Meldet der Bildschirm eine Stimme, die nicht von Ihnen ist, sagen Sie es sofort der Wahlleitung.',
    ],
    cardIdHint: 'Wenn Sie Ihre Stimme auf einem zweiten Gerät prüfen, muss es diese Nummer zeigen.',
  },
} satisfies typeof en;
