/** A model-made translation. */
import type en from '../en/new-card.ts';

export default {
  title: 'Chiedere una nuova carta',
  how: 'Inserisca l’indirizzo e-mail noto agli organizzatori. Vi riceverà un link. La sua carta resta valida finché non apre quel link e conferma.',
  email: 'Il suo indirizzo e-mail',
  mistyped: 'Inserisca un indirizzo come nome@example.org.',
  ask: 'Inviami il link',
  askedTitle: 'Controlli la sua posta',
  asked:
    'Se questo indirizzo è nell’elenco degli elettori, un messaggio è in arrivo. Controlli anche lo spam. Se non arriva entro un’ora, si rivolga agli organizzatori.',
  effect: 'La sua vecchia carta smetterà di funzionare per sempre, e ne riceverà una nuova per e-mail.',
  confirm: 'Sostituisci la mia carta',
  confirmedTitle: 'La sua nuova carta è in arrivo',
  confirmed: 'Arriva per e-mail, di solito in pochi minuti. La apra su un dispositivo diverso da quello con cui vota.',
  askAgain: 'Chiedi un nuovo link',
  notOffered: 'In questa votazione solo gli organizzatori sostituiscono le carte. Ne chieda a loro una nuova.',
  closed: 'La votazione è chiusa, quindi non ci sono nuove carte.',
  hasVoted:
    'Con la sua carta si è già votato, quindi non può essere sostituita. Se non ha votato lei, avvisi subito gli organizzatori.',
  stale: 'Questo link è incompleto, troppo vecchio o riguarda una carta precedente. Non è cambiato nulla.',
  'link.title': 'Chiedi un nuovo link di voto',
  'link.how':
    'Inserisca l’indirizzo e-mail che gli organizzatori hanno di lei. Lì riceverà un messaggio da confermare. Fino ad allora il vecchio link funziona.',
  'link.ask': 'Inviami il messaggio',
  'link.effect':
    'Il vecchio link smetterà per sempre di funzionare e ne riceverà uno nuovo per e-mail. Se ha votato, quel voto conta finché non vota di nuovo.',
  'link.confirm': 'Sostituisci il mio link',
  'link.confirmedTitle': 'Il suo nuovo link è in arrivo',
  'link.confirmed': 'Arriva per e-mail, di solito in pochi minuti.',
  'link.askAgain': 'Chiedi di nuovo',
  'link.notOffered': 'In questa votazione solo gli organizzatori sostituiscono i link. Ne chieda loro uno nuovo.',
  'link.closed': 'La votazione è chiusa, quindi non ci sono nuovi link.',
  'link.hasVoted':
    'Lei ha votato, e il suo link non può essere sostituito qui. Se non ha votato lei, avvisi subito gli organizzatori.',
  'link.stale': 'Questa richiesta è incompleta, troppo vecchia o già usata. Nulla è cambiato.',
  tooMany: 'Ci sono state troppe richieste. Riprovi tra qualche minuto.',
  failed: 'La richiesta non è arrivata. Può riprovare senza rischi.',
} satisfies typeof en;
