/** A model-made translation. */
import type en from '../en/public-link.ts';

export default {
  'link.sample.text': 'Alle dürfen einen ihrer Links nehmen, daher entscheidet sie nichts.',
  'link.oneMachine.text':
    'Die Schlüssel zu den Stimmzetteln liegen auf diesem Server. Wer ihn kontrolliert, könnte Stimmen lesen oder mit fremden Links stimmen.',
  'link.action.try': 'Mit einem Beispiellink ausprobieren',
  'link.action.vote': 'Abstimmen',
  'link.action.practise': 'Übungsstimmzettel ausprobieren',
  'link.tab.samples': 'Beispiellinks',
  'link.revoked': 'Ersetzte oder gesperrte Links: {{cards}}',
  'link.fingerprint.hint':
    'Ihr Browser hat ihn aus den Regeln und Schlüsseln der Wahl berechnet. Wer denselben sieht, sieht dieselbe Wahl.',
  'link.restored.again':
    'Haben Sie in dieser Zeit abgestimmt, öffnen Sie Ihren Link und stimmen Sie erneut ab, auch mit Quittung. Kam Ihr Link in dieser Zeit und gilt nicht mehr, fordern Sie einen neuen an.',
  'link.rule.delivery': 'Zugang zur Wahl',
  'link.rule.printed':
    'Alle Stimmberechtigten erhalten einen Brief mit einem persönlichen QR-Code. Kein Link geht per E-Mail.',
  'link.remark.emailed-cards':
    'Alle Stimmberechtigten erhalten einen persönlichen Link per E-Mail, ohne Adresse einen Brief. Wer diese E-Mail lesen kann, kann mit dem Link abstimmen.',
  'link.rule.markedPaper':
    'Wer auf Papier stimmen will, gibt den Link auf. Die Wahlleitung trägt die Summen ein, die kein Beweis deckt.',
  'link.board.lead':
    'Das Anschlagbrett ist eine öffentliche Liste, die nur wachsen kann. Jeder Stimmzettel steht dort, verschlüsselt und ohne Namen. Ihr Tracker zeigt, ob Ihrer zählt, und nichts darüber, wie Sie gestimmt haben.',
  'link.tracker.hint':
    'Die 64 Zeichen auf Ihrer Quittung oder in der E-Mail zu Ihrer Stimme. Leerzeichen und Grossschreibung spielen keine Rolle.',
  'link.verdict.foundText':
    'Er wird gezählt, sofern kein späterer Stimmzettel ihn ersetzt. Sehen Sie nach dem Schluss noch einmal nach.',
  'link.verdict.absentText':
    'Prüfen Sie jedes Zeichen und ob dies die richtige Wahl ist. Haben Sie eine Quittung oder E-Mail mit diesem Tracker, bewahren Sie sie auf und melden Sie es der Wahlleitung.',
  'link.step.cosignatures': 'Die Registerstelle hat denselben Kontrollpunkt signiert',
  'link.entry.ballot': 'Jemand hat einen verschlüsselten Stimmzettel abgegeben.',
  'link.entry.cards': '{{author}} hat Links ausgegeben oder gesperrt.',
  'link.entry.cards-closed': '{{author}} hat bestätigt, welche Stimmzettel zu zählen sind.',
  'link.role.registrar': 'Verschickt die Links und bezeugt jeden Stimmzettel',
  'link.verify.compare': 'Vergleichen Sie diesen Fingerabdruck mit dem eines Hüters:',
  'link.check.entry-order':
    'Jeder Eintrag kam an seiner Reihe, und nur der letzte Stimmzettel jeder Person liegt in der Urne',
  'link.check.ballot-proof': 'Jeder Stimmzettel beweist, dass er keine Kopie eines anderen ist',
  'link.check.ballot-locks': 'Die Registerstelle hat jeden Stimmzettel bezeugt',
  'link.samples.title': 'Hier ist Ihr Link',
  'link.samples.lead': 'In einer echten Wahl käme er per E-Mail, nur für Sie.',
  'link.samples.vote': 'Mit diesem Link abstimmen',
  'link.samples.hand': 'Ihre Beispiellinks',
  'link.samples.once': 'Jeder Link gehört zu einer Person.',
  'link.samples.number': 'Link {{number}}',
  'link.samples.more': 'Unbenutzte Links holen',
  'link.samples.none': 'Es gibt keine unbenutzten Beispiellinks mehr.',
  'link.samples.notOpen': 'Beispiellinks können nur stimmen, solange die Stimmabgabe läuft.',
  'link.samples.realText': 'Ihre Links gehen nur an die Stimmberechtigten.',
  'link.card': 'Persönlicher Link',
  'link.card.sample': 'Beispiellink',
  'card.link': 'Öffnen, auswählen, abgeben',
  'card.linkText': 'Sie müssen nichts eintippen und keinen Code vergleichen.',
  'card.check': 'Prüfen, wenn Sie möchten',
  'card.checkText':
    'Die Quittung bietet einen QR-Code für ein zweites Gerät an. Dieses muss Ihre Auswahl und diese Kartennummer zeigen.',
  'card.neverForward': 'Geben Sie einen echten Link nie weiter: Wer ihn hat, kann an Ihrer Stelle abstimmen.',
  superseded: 'Durch erneutes Abstimmen ersetzte Stimmzettel: {{ballots}}',
  'rule.signOn':
    'Stimmberechtigte melden sich mit dem Konto ihrer Organisation an. Wer dieses Konto kontrolliert, kann damit abstimmen.',
  'rule.again': 'Erneut abstimmen',
  'rule.mayVoteAgain':
    'Bis zum Schluss kann man erneut abstimmen, und nur der letzte Stimmzettel zählt. Wer keine E-Mail-Adresse hat, stimmt einmal ab.',
  'rule.voteOnce': 'Jede Person stimmt einmal ab und kann ihre Stimme nicht ändern.',
  'secrecy.quorum': 'Weniger erfahren über keine Stimme etwas, auch nicht mit Hilfe des Servers.',
  'secrecy.absent_one': 'Die Auszählung geht weiter, wenn einer fehlt.',
  'secrecy.absent_other': 'Die Auszählung geht weiter, wenn {{count}} fehlen.',
  'secrecy.noAbsent': 'Es gibt nur ein Ergebnis, wenn alle an der Auszählung teilnehmen.',
  'verdict.boxed': 'Dieser Stimmzettel wird gezählt',
  'verdict.boxedText': 'Die Stimmabgabe ist beendet, und er liegt in der Urne.',
  'verdict.counted': 'Dieser Stimmzettel wurde gezählt',
  'verdict.countedText': 'Er lag in der Urne, aus der das Ergebnis gezählt wurde.',
  'verdict.superseded': 'Dieser Stimmzettel wurde ersetzt',
  'verdict.supersededText':
    'Ein späterer Stimmzettel derselben Person hat ihn ersetzt, daher zählt er nicht. Haben Sie erneut abgestimmt, suchen Sie den Tracker Ihrer letzten Stimme. Falls nicht, melden Sie es sofort der Wahlleitung.',
  'step.later': 'Ob ein späterer Stimmzettel ihn ersetzt hat',
  'step.laterText': 'Ihr Browser hat alle {{size}} Einträge gelesen, die der Server signiert hat.',
  'step.laterUnread':
    'Das ist die Aussage des Servers, denn das Anschlagbrett ist zu lang, um es hier zu lesen. Das Wahlprotokoll zeigt, ob sie stimmt.',
  'registrar.few': 'Die Registerstelle hat ihn noch nicht signiert. Sehen Sie gleich noch einmal nach.',
  'entry.words-confirmation': '{{author}} hat die zwölf Wörter bestätigt, die für die Schlüssel der Wahl stehen.',
  'consent.words': 'Die Wahlleitung hat bestätigt, dass sie die zwölf Wörter mit den Hütern verglichen hat.',
  'entry.supersedes': 'Er ersetzt einen früheren Stimmzettel derselben Person.',
  'about.link': 'Abstimmen per Link',
  'about.linkText':
    'In vielen Wahlen öffnen Sie einen persönlichen Link oder melden sich an und vergleichen keine Codes. Zu jedem Stimmzettel erhalten Sie eine E-Mail, und oft können Sie bis zum Schluss erneut abstimmen. Nur Ihr letzter Stimmzettel zählt. Die Hüter können Personen sein, die ihre Schlüssel auf dem eigenen Computer haben.',
  'byLink.intended':
    'Wenn Sie Ihren Stimmzettel auf einem ehrlichen zweiten Gerät prüfen, die E-Mails dazu lesen und Ihr Postfach und die Registerstelle ehrlich sind.',
  'byLink.eligible':
    'Wenn die Liste der Stimmberechtigten stimmt, die Registerstelle ehrlich ist und die Links geheim blieben. Eine unehrliche Registerstelle könnte Ihren Stimmzettel ersetzen. Ihr Tracker zeigt das an, suchen Sie ihn also nach dem Schluss.',
  'byLink.secret':
    'Wenn Ihr Gerät, der Code, den es erhält, die Seite der Hüter und die Registerstelle ehrlich sind und weniger Hüter als ein Quorum betrügen. Wie ein späterer Stimmzettel einen früheren ersetzt, ist Tabellas eigenes Verfahren und hat keinen veröffentlichten Beweis.',
  'byLink.available':
    'Die Stimmabgabe braucht den Server und die Registerstelle. Die Auszählung braucht zudem ein Quorum der Hüter.',
} satisfies typeof en;
