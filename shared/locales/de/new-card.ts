/** A model-made translation. */
import type en from '../en/new-card.ts';

export default {
  title: 'Neue Karte anfordern',
  how: 'Geben Sie die E-Mail-Adresse ein, die der Wahlleitung vorliegt. Sie erhalten dort einen Link. Ihre Karte bleibt gültig, bis Sie diesen Link öffnen und bestätigen.',
  email: 'Ihre E-Mail-Adresse',
  mistyped: 'Geben Sie eine Adresse wie name@example.org ein.',
  ask: 'Link senden',
  askedTitle: 'Sehen Sie in Ihr Postfach',
  asked:
    'Wenn diese Adresse im Verzeichnis steht, ist eine Nachricht unterwegs. Sehen Sie auch im Spam nach. Kommt innerhalb einer Stunde keine, fragen Sie die Wahlleitung.',
  effect: 'Ihre alte Karte wird endgültig ungültig, und Sie erhalten eine neue per E-Mail.',
  confirm: 'Meine Karte ersetzen',
  confirmedTitle: 'Ihre neue Karte ist unterwegs',
  confirmed:
    'Sie kommt per E-Mail, meist in wenigen Minuten. Öffnen Sie sie nicht auf dem Gerät, mit dem Sie abstimmen.',
  askAgain: 'Neuen Link anfordern',
  notOffered: 'Bei dieser Wahl ersetzt nur die Wahlleitung Karten. Bitten Sie dort um eine neue.',
  closed: 'Die Stimmabgabe ist beendet, deshalb gibt es keine neuen Karten.',
  hasVoted:
    'Mit Ihrer Karte wurde schon abgestimmt, deshalb lässt sie sich nicht ersetzen. Wenn Sie nicht selbst abgestimmt haben, melden Sie es sofort der Wahlleitung.',
  stale: 'Dieser Link ist unvollständig, zu alt oder gilt für eine frühere Karte. Nichts wurde geändert.',
  'link.title': 'Neuen Wahllink anfordern',
  'link.how':
    'Geben Sie die E-Mail-Adresse ein, die die Wahlleitung von Ihnen hat. Sie erhalten dort eine Nachricht zum Bestätigen. Bis dahin gilt Ihr alter Link.',
  'link.ask': 'Nachricht senden',
  'link.effect':
    'Ihr alter Link gilt dann endgültig nicht mehr, und Sie erhalten einen neuen per E-Mail. Eine abgegebene Stimme zählt weiter, bis Sie erneut abstimmen.',
  'link.confirm': 'Meinen Link ersetzen',
  'link.confirmedTitle': 'Ihr neuer Link ist unterwegs',
  'link.confirmed': 'Er kommt per E-Mail, meist innert Minuten.',
  'link.askAgain': 'Noch einmal anfordern',
  'link.notOffered': 'In dieser Wahl ersetzt nur die Wahlleitung Links. Bitten Sie sie um einen neuen.',
  'link.closed': 'Die Stimmabgabe ist beendet, daher gibt es keine neuen Links.',
  'link.hasVoted':
    'Sie haben abgestimmt, und Ihr Link lässt sich hier nicht ersetzen. Haben Sie nicht selbst abgestimmt, melden Sie es sofort der Wahlleitung.',
  'link.stale': 'Diese Anfrage ist unvollständig, zu alt oder schon verwendet. Nichts hat sich geändert.',
  tooMany: 'Es gab zu viele Anfragen. Versuchen Sie es in einigen Minuten wieder.',
  failed: 'Das ist nicht angekommen. Sie können es ohne Bedenken noch einmal versuchen.',
} satisfies typeof en;
