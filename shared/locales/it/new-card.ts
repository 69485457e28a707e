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
  tooMany: 'Ci sono state troppe richieste. Riprovi tra qualche minuto.',
  failed: 'La richiesta non è arrivata. Può riprovare senza rischi.',
} satisfies typeof en;
