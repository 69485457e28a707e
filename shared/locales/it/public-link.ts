/** A model-made translation. */
import type en from '../en/public-link.ts';

export default {
  'link.sample.text': 'Chiunque può prendere uno dei suoi link, quindi non decide nulla.',
  'link.oneMachine.text':
    'Le chiavi delle schede sono su quel server. Chi lo controlla potrebbe leggere i voti o votare con i link altrui.',
  'link.action.try': 'Prova con un link di esempio',
  'link.action.vote': 'Vota',
  'link.action.practise': 'Apri la scheda di prova',
  'link.tab.samples': 'Link di esempio',
  'link.revoked': 'Link sostituiti o annullati: {{cards}}',
  'link.fingerprint.hint':
    'Il suo browser l’ha calcolata dalle regole e dalle chiavi della votazione. Chi vede la stessa impronta vede la stessa votazione.',
  'link.restored.again':
    'Se ha votato in quel periodo, apra il suo link e voti di nuovo, anche se ha una ricevuta. Se il link è arrivato in quel periodo e non funziona più, ne chieda uno nuovo.',
  'link.rule.delivery': 'Accesso al voto',
  'link.rule.printed': 'Ogni persona riceve una lettera con un codice QR personale. Nessun link è inviato per e-mail.',
  'link.remark.emailed-cards':
    'Ogni persona riceve un link personale per e-mail, o una lettera se non ha un indirizzo. Chi può leggere quell’e-mail può votare con il link.',
  'link.rule.markedPaper':
    'Si può rinunciare al link per votare su carta. L’ufficio elettorale inserisce i totali, che nessuna prova copre.',
  'link.board.lead':
    'La bacheca è un elenco pubblico che può solo crescere. Ogni scheda vi compare, cifrata e senza nome. Il codice di tracciamento mostra se la sua conta, e nulla di come ha votato.',
  'link.tracker.hint': 'I 64 caratteri sulla ricevuta, o nell’e-mail sul suo voto. Spazi e maiuscole non contano.',
  'link.verdict.foundText':
    'Sarà contata, a meno che una scheda successiva la sostituisca. Ricontrolli dopo la chiusura.',
  'link.verdict.absentText':
    'Controlli ogni carattere e che la votazione sia quella giusta. Se ha una ricevuta o un’e-mail con questo codice, la conservi e avvisi l’ufficio elettorale.',
  'link.step.cosignatures': 'Il registro ha firmato lo stesso punto di controllo',
  'link.entry.ballot': 'Una persona ha depositato una scheda cifrata.',
  'link.entry.cards': '{{author}} ha emesso o annullato link di voto.',
  'link.entry.cards-closed': '{{author}} ha confermato quali schede vanno contate.',
  'link.role.registrar': 'Invia i link e attesta ogni scheda',
  'link.verify.compare': 'Confronti questa impronta con quella di un custode:',
  'link.check.entry-order': 'Ogni voce è arrivata al suo turno e nell’urna c’è solo l’ultima scheda di ogni persona',
  'link.check.ballot-proof': 'Ogni scheda prova di non essere la copia di un’altra',
  'link.check.ballot-locks': 'Il registro ha attestato ogni scheda',
  'link.samples.title': 'Ecco il suo link',
  'link.samples.lead': 'In una votazione vera arriverebbe per e-mail, solo per lei.',
  'link.samples.vote': 'Vota con questo link',
  'link.samples.hand': 'I suoi link di esempio',
  'link.samples.once': 'Ogni link è di una persona.',
  'link.samples.number': 'Link {{number}}',
  'link.samples.more': 'Prendi link non usati',
  'link.samples.none': 'Non ci sono più link di esempio non usati.',
  'link.samples.notOpen': 'I link di esempio possono votare solo a votazione aperta.',
  'link.samples.realText': 'I suoi link vanno solo agli aventi diritto.',
  'link.card': 'Link personale',
  'link.card.sample': 'Link di esempio',
  'card.link': 'Apra, scelga e voti',
  'card.linkText': 'Non c’è nulla da digitare, né codici da confrontare.',
  'card.check': 'Verifichi, se vuole',
  'card.checkText':
    'La ricevuta offre un codice QR per un secondo dispositivo. Questo deve mostrare le sue scelte e questo numero della carta.',
  'card.neverForward': 'Non inoltri mai un link vero: chi lo ha può votare al suo posto.',
  superseded: 'Schede sostituite da un nuovo voto: {{ballots}}',
  'rule.signOn':
    'Si accede con l’account della propria organizzazione. Chi controlla quell’account può usarlo per votare.',
  'rule.again': 'Votare di nuovo',
  'rule.mayVoteAgain':
    'Si può votare di nuovo fino alla chiusura, e conta solo l’ultima scheda. Chi non ha un indirizzo e-mail vota una sola volta.',
  'rule.voteOnce': 'Ogni persona vota una sola volta e non può cambiare il voto.',
  'secrecy.quorum': 'In numero minore non apprendono nulla di alcun voto, nemmeno con l’aiuto del server.',
  'secrecy.absent_one': 'Lo scrutinio prosegue se ne manca uno.',
  'secrecy.absent_other': 'Lo scrutinio prosegue se ne mancano {{count}}.',
  'secrecy.noAbsent': 'C’è un risultato solo se tutti partecipano allo scrutinio.',
  'verdict.boxed': 'Questa scheda sarà contata',
  'verdict.boxedText': 'La votazione è chiusa, e la scheda è nell’urna.',
  'verdict.counted': 'Questa scheda è stata contata',
  'verdict.countedText': 'Era nell’urna da cui viene il risultato.',
  'verdict.superseded': 'Questa scheda è stata sostituita',
  'verdict.supersededText':
    'Una scheda successiva della stessa persona ha preso il suo posto, quindi questa non conta. Se ha votato di nuovo, cerchi il codice del suo ultimo voto. Altrimenti avvisi subito l’ufficio elettorale.',
  'step.later': 'Se una scheda successiva l’ha sostituita',
  'step.laterText': 'Il suo browser ha letto tutte le {{size}} voci firmate dal server.',
  'step.laterUnread':
    'È la parola del server, perché la bacheca è troppo lunga per leggerla qui. Il fascicolo della votazione mostra se è vera.',
  'registrar.few': 'Il registro non l’ha ancora firmato. Ricontrolli tra un momento.',
  'entry.words-confirmation': '{{author}} ha confermato le dodici parole che rappresentano le chiavi della votazione.',
  'consent.words': 'L’ufficio elettorale ha confermato di aver confrontato le dodici parole con i custodi.',
  'entry.supersedes': 'Sostituisce una scheda precedente della stessa persona.',
  'about.link': 'Votare con un link',
  'about.linkText':
    'In molte votazioni lei apre un link personale o accede con un account, senza confrontare codici. Riceve un’e-mail per ogni scheda e spesso può votare di nuovo fino alla chiusura. Conta solo la sua ultima scheda. I custodi possono essere persone che tengono la chiave sul proprio computer.',
  'byLink.intended':
    'Se verifica la scheda su un secondo dispositivo onesto e legge le e-mail che la riguardano, e la sua casella di posta e il registro sono onesti.',
  'byLink.eligible':
    'Se l’elenco degli aventi diritto è corretto, il registro è onesto e i link sono rimasti segreti. Un registro disonesto potrebbe sostituire la sua scheda: il codice di tracciamento lo mostra, quindi lo cerchi dopo la chiusura.',
  'byLink.secret':
    'Se il suo dispositivo, il codice che riceve, la pagina dei custodi e il registro sono onesti, e barano meno custodi di un quorum. Il modo in cui una scheda ne sostituisce un’altra è proprio di Tabella e non ha una prova pubblicata.',
  'byLink.available': 'Il voto richiede il server e il registro. Lo scrutinio richiede anche un quorum di custodi.',
} satisfies typeof en;
