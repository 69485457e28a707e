/** A model-made translation. */
import type en from '../en/card-link.ts';

export default {
  mail: {
    cardSubject: 'Il suo link per votare',
    invitation: 'Ecco il suo link personale per votare.',
    button: 'Voti ora',
    again: 'Può votare di nuovo fino alla chiusura. Conta solo il suo ultimo voto.',
    once: 'Può votare una sola volta.',
    secondFactor: {
      'birth-date': 'La sua data di nascita',
      'sign-on': 'Il suo account presso la sua organizzazione',
    },
    keepTitle: 'Non inoltri questo messaggio',
    keep: 'Chi ha questo link può votare al suo posto. Riceverà un’e-mail ogni volta che viene usato per inviare un voto.',
    replaces: 'Questo link sostituisce il precedente, che non funziona più.',
    voteStands: 'A suo nome è già stato espresso un voto. Conta, a meno che lei non voti di nuovo.',
    signOnSubject: 'Invito a votare',
    signOn: 'Per votare, apra la pagina della votazione e acceda con il suo account presso la sua organizzazione.',
    signOnButton: 'Acceda e voti',
    reminder: 'Non ha ancora votato. Se ha iniziato senza concludere, il suo voto conterà solo quando avrà concluso.',
    needCard: 'Usi il link o la lettera che ha ricevuto.',
    lostAskOrganisers: 'In caso di smarrimento, si rivolga agli organizzatori.',
    lostAskHere: 'In caso di smarrimento, chieda qui un nuovo link:',
    linkSubject: 'La sua richiesta di un nuovo link per votare',
    asked: 'Qualcuno ha chiesto un nuovo link per votare per questo indirizzo.',
    link: 'Se la richiesta è sua, apra questa pagina entro 24 ore e confermi. Il vecchio link smetterà di funzionare, e uno nuovo sarà inviato a questo indirizzo.',
    notYou: 'Se la richiesta non è sua, non faccia nulla: il suo link resta valido.',
    hasVoted:
      'A suo nome si è già votato, e non può ricevere un nuovo link. Se non ha votato lei, avvisi subito gli organizzatori.',
    tooOften: 'Il suo link è già stato sostituito più volte. Si rivolga agli organizzatori se gliene serve un altro.',
  },
  notices: {
    ballotSubject: 'È stato inviato un voto a suo nome',
    changeSubject: 'Una modifica al suo accesso al voto',
    ballot:
      'È stato inviato un voto a suo nome. Se ha votato lei e ha visto la ricevuta, non deve fare altro. Questo messaggio non mostra come ha votato.',
    sentAt: 'Inviato il',
    tracker: 'Codice di tracciamento',
    compare:
      'Se controlla il suo voto su un secondo dispositivo, questo deve mostrare questo numero della carta e questo codice di tracciamento. Dopo la chiusura può cercare il codice sulla pagina della votazione per vedere se il voto conta.',
    notYourBallotTitle: 'Se non ha votato lei',
    notYourBallot:
      'Qualcun altro ha votato a suo nome. Avvisi subito gli organizzatori, se possibile più di uno, e conservi questo messaggio.',
    takeBackLink: 'Chieda loro un nuovo link e voti con quello: conta solo l’ultimo voto.',
    takeBackSignOn:
      'Cambi la password del suo account, chieda di sostituire la sua carta e voti di nuovo: conta solo l’ultimo voto.',
    replaced:
      'Il suo accesso a questa votazione è stato sostituito. Il link o la lettera precedente non funziona più. Le istruzioni per votare le arriveranno a parte.',
    reinstated:
      'Il suo nome è di nuovo nella lista elettorale. Il link o la lettera precedente continua a non funzionare. Le istruzioni per votare le arriveranno a parte.',
    'struck-off': 'Il suo nome è stato cancellato dalla lista elettorale, e non può più votare.',
    paper: 'È stato annotato che lei vota con la scheda cartacea. Non può più votare online.',
    unexpectedTitle: 'Se non se lo aspettava, o se quanto annunciato non arriva',
  },
  letter: {
    card: 'Il suo invito a votare',
    steps: [
      'Inquadri il codice QR qui sotto con il telefono. Oppure apra l’indirizzo qui sopra e digiti il suo codice di avvio.',
      'Faccia le sue scelte, le controlli e le invii.',
      'Il suo voto è espresso quando lo schermo mostra la ricevuta.',
    ],
    warnings: [
      'Tenga segreta questa lettera: chi ha il codice può votare al suo posto.',
      'Con questa lettera si vota una sola volta. Se lo schermo indica un voto che non è suo, avvisi subito gli organizzatori.',
    ],
    cardIdHint: 'Se controlla il suo voto su un secondo dispositivo, questo deve mostrare questo numero.',
  },
} satisfies typeof en;
