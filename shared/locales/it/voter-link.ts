/** A model-made translation. */
import type en from '../en/voter-link.ts';

export default {
  instead: {
    frame: { sampleCards: 'Link di esempio (nuova finestra)' },
    typed: {
      hint: 'Ha {{length}} lettere e cifre. Maiuscole e trattini non contano.',
      character: 'Il codice ha solo lettere e cifre.',
      check: 'Un carattere è errato, o due sono invertiti.',
    },
    start: {
      empty: 'Digiti il codice di avvio.',
      busy: 'Apertura della sua scheda…',
      unknown: 'Questo codice di avvio non è di questa votazione.',
    },
    writeIn: { hint: 'Il nome viene pubblicato come lo digita, ma senza il suo.' },
    review: { final: 'Una volta espresso il voto, non potrà più cambiarlo.', send: 'Esprimi il voto' },
    practice: {
      intro: 'Provi la scheda vera. Le sue scelte non lasciano mai questa pagina.',
      end: 'Nella votazione vera, l’ultimo pulsante esprime il suo voto e lei ottiene una ricevuta.',
    },
    notOpen: { keep: 'Torni allora allo stesso modo. Non inoltri mai il suo link.' },
    closed: { uncast: 'Lei non ha espresso alcun voto.' },
    lostVotes: { noRecord: 'Non dia per espresso il suo voto. Riapra il suo link per saperlo.' },
    randomness: {
      why: 'I suoi numeri casuali sono difettosi: la sua scheda non resterebbe segreta.',
      next: 'Usi un altro dispositivo e avvisi gli organizzatori.',
    },
    standing: { finishing: { title: 'Secondo il servizio lei ha votato' } },
    failure: {
      unavailable: { text: 'Riprovi tra un momento. Se continua, avvisi gli organizzatori.' },
      revoked: {
        title: 'Questo link non è più valido',
        text: 'È stato sostituito o annullato. Usi l’ultimo link ricevuto. Se aveva votato, quel voto conta finché non vota di nuovo.',
      },
      untrusted: { title: 'La risposta del server è errata' },
      refused: { text: 'Usi un altro dispositivo e avvisi gli organizzatori.' },
    },
    lostCard: 'Chiedi un nuovo link',
    problem: { otherCard: 'Ricomincia' },
  },
  entrance: {
    email: 'Per votare, apra il link personale nella sua e-mail.',
    letter: 'Se ha ricevuto una lettera, ne scansioni il codice QR o digiti qui il codice di avvio.',
    backTitle: 'Riapra il suo link',
    back: 'Questo dispositivo non lo conserva. Riprenderà da dove si era fermato.',
    damagedTitle: 'Questo link è incompleto o errato',
    damaged: 'Lo riapra, o lo copi per intero nel campo qui sotto.',
    ended:
      'Se ha votato, il codice di tracciamento sulla ricevuta o sull’avviso indica se la sua scheda è stata contata.',
    finishedTitle: 'Il suo voto è stato espresso',
    finished: 'Per vedere la ricevuta, riapra il suo link. Questo dispositivo non lo conserva.',
  },
  again: {
    uncast: 'Il suo nuovo voto *non* è ancora espresso. Il suo voto precedente conta ancora.',
    replaces: 'Questo voto sostituirà il precedente.',
    until: 'Può votare di nuovo fino al {{date}}. Conta solo il suo ultimo voto.',
    button: 'Vota di nuovo',
    keep: 'Mantieni il voto precedente',
    none: 'Non può votare di nuovo: questo voto è definitivo.',
  },
  voted: {
    title: 'Lei ha votato',
    at: 'Il suo voto è stato espresso il {{date}}.',
    overtakenTitle: 'Nel frattempo è stato espresso un altro suo voto',
    overtaken: 'Viene da un’altra finestra o da un altro dispositivo. Conta quel voto, non le scelte di questa pagina.',
    notYou: 'Se non è stato lei a votare, avvisi subito gli organizzatori.',
    lateTitle: 'Il suo nuovo voto è arrivato troppo tardi',
    late: 'Conta il suo voto precedente.',
  },
  earlier: {
    title: 'Con questo link non è stato espresso alcun voto',
    text: 'Secondo il servizio lei ha votato con un link precedente, e quel voto conta. L’e-mail su quel voto riporta gli stessi due numeri:',
    wrong: 'Se non è così, o se ha votato con questo link, avvisi subito gli organizzatori.',
  },
  unsent: {
    title: 'La sua scheda non è arrivata',
    text: 'Questo browser è stato interrotto durante l’invio. Ha ancora la scheda cifrata, con le scelte che lei ha riletto.',
    send: 'Inviala di nuovo',
    choose: 'Scegli di nuovo',
  },
  offer: {
    title: 'Verifica il voto su un secondo dispositivo (facoltativo)',
    text: 'Scansioni questo codice con un altro dispositivo per vedere che cosa contiene la sua scheda. Il codice mostra il suo voto a chiunque: lo tenga per sé. Scompare quando chiude questa pagina.',
    qr: 'Codice QR per il secondo dispositivo',
    close: 'Chiuda questa pagina quando ha finito.',
  },
  check: {
    how: 'Subito dopo il voto, la ricevuta offre un codice QR. Lo scansioni con questo dispositivo.',
    title: 'Che cosa contiene la sua scheda',
    compareTitle: 'È la sua scheda?',
    compare:
      'Questi due dati devono essere quelli dell’ultima e-mail sul suo voto. Se ha ricevuto una lettera, confronti il numero della carta.',
    wrong: 'Avvisi gli organizzatori. Se può, voti di nuovo su un altro dispositivo.',
    history:
      'La cronologia di questo browser può conservare il codice, che mostra il suo voto. Su un dispositivo condiviso, cancelli questa pagina dalla cronologia.',
    replacedTitle: 'Una scheda successiva ha sostituito questa',
    replaced: 'Conta solo la successiva, e questo codice non può mostrarla. Se ha votato di nuovo lei, va tutto bene.',
    notYou: 'Altrimenti',
    failed: 'Il codice è incompleto, o nessuna scheda in bacheca gli corrisponde. Lo scansioni di nuovo.',
    stillFails: 'Se non riesce ancora',
  },
} satisfies typeof en;
