/** A model-made translation. */
import type en from '../en/voter-audit.ts';

export default {
  instead: {
    frame: { stages: { compare: 'Voto o controllo' } },
    start: {
      finished: 'Questo dispositivo non conserva mai il codice. Con esso può rivedere la ricevuta.',
      noStorage: 'Può votare, ma se ricarica o chiude la pagina prima di esprimere il voto dovrà rifare le scelte.',
      steps: {
        choose: 'Faccia le sue scelte e le rilegga. Questo dispositivo le cifra e mostra un codice di tracciamento.',
        compare: 'Se vuole, controlli la scheda su un secondo dispositivo. Mostra che cosa è stato cifrato davvero.',
        confirm: 'Esprima il suo voto. Una carta vota una sola volta.',
        finish: 'Salvi la ricevuta e cerchi il codice di tracciamento sul secondo dispositivo.',
      },
    },
    writeIn: { hint: 'Il nome viene pubblicato come lo scrive, con il resto della scheda ma senza il suo nome.' },
    review: {
      final: 'Ora questo dispositivo cifra la sua scheda. Nulla viene inviato finché non esprime il voto.',
      send: 'Cifra la mia scheda',
    },
    waiting: { finishing: 'Recupero della ricevuta…' },
    receipt: {
      destroy:
        'Non può votare di nuovo. Prima concluda l’eventuale controllo sul secondo dispositivo. Poi chiuda questa pagina.',
    },
    practice: { end: 'Nel voto vero seguono questi passaggi. Tenga pronta la sua carta.' },
    closed: { voted: 'Se ha votato, può ancora vedere la ricevuta.' },
    another: {
      only: 'Potrebbe essere già arrivata, quindi questo browser non ne invierà un’altra. Ne controlli le scelte.',
      takeUp: 'Vota con questa scheda',
      unwanted:
        'Inserisca il codice di avvio su un altro dispositivo. Se questa scheda non è arrivata, può votare lì. Altrimenti è registrata e non si può cambiare.',
    },
    standing: {
      confirming: {
        text: 'Lo saprà solo quando vedrà la ricevuta. Riprovare è sicuro: il suo voto non conta mai due volte.',
      },
      finishing: { text: 'Ne avrà la certezza solo quando vedrà la ricevuta. Riprovare è sicuro.' },
    },
    failure: {
      unavailable: {
        text: 'Il server è occupato, o un revisore non ha risposto. Riprovi tra un momento. Se continua, avvisi gli organizzatori.',
      },
    },
  },
  waiting: { encrypting: 'Cifratura della scheda…', checking: 'Controllo in corso…' },
  tracker: {
    title: 'Voti o controlli la sua scheda',
    intro: 'La sua scheda è cifrata. Questo codice di tracciamento la identifica e non mostra le sue scelte.',
    note: 'Per verificare questo dispositivo, *prima* inquadri il codice QR con un secondo, o annoti il codice di tracciamento.',
    qr: 'Codice QR del codice di tracciamento',
    castTitle: 'Votare',
    castText: 'Invia questa scheda. Dopo non potrà più cambiare il voto.',
    auditTitle: 'Controllare',
    auditText:
      'Il secondo dispositivo mostra che cosa contiene davvero questa scheda. Poi ne riceve una nuova per votare.',
    audit: 'Controlla questa scheda',
  },
  audit: {
    title: 'Controlli sul secondo dispositivo',
    intro: 'Questa scheda non sarà mai inviata. Inquadri il codice con un secondo dispositivo.',
    qr: 'Codice QR del link di controllo',
    secretTitle: 'Non mostri questo codice a nessuno',
    secret: 'Contiene le sue scelte. Può fare il controllo con scelte qualsiasi e cambiarle dopo.',
    compareTitle: 'Il secondo dispositivo deve mostrare',
    tracker: 'il codice di tracciamento che ha inquadrato o annotato prima,',
    choices: 'le sue scelte,',
    card: 'il numero della carta e l’impronta riportati sulla sua carta.',
    wrong: 'Se qualcosa è diverso, non voti su questo dispositivo. Ne usi un altro e avvisi gli organizzatori.',
    noCamera: 'Niente fotocamera? Usi il link',
    link: 'Link di controllo',
    linkHint: 'Lo apra sul secondo dispositivo.',
    again: 'Cifra una nuova scheda',
    change: 'Cambia le mie scelte',
  },
  spent: {
    title: 'Questa scheda non è più valida',
    text: 'È stata controllata o cambiata in un’altra finestra. Rilegga le sue scelte per averne una nuova.',
  },
  lookUp: {
    title: 'Verifichi su un secondo dispositivo',
    text: 'Cerchi lì il codice di tracciamento. Se lo ha inquadrato prima di votare, quella pagina è ancora in attesa. Altrimenti lo inquadri ora.',
  },
  check: {
    title: 'Controllare una scheda',
    intro:
      'Usi questa pagina su un dispositivo diverso da quello con cui vota. Non inserisca mai qui il codice di avvio.',
    label: 'Codice di tracciamento o link di controllo',
    hint: 'Inquadri il codice QR sul dispositivo di voto, oppure scriva o incolli ciò che mostra.',
    submit: 'Controlla',
    neither: 'Non è né un codice di tracciamento di 64 caratteri né un link di controllo.',
    another: 'Controlla un’altra scheda',
    cardNumber: 'Numero della carta',
    compareCard: 'Sia il numero della carta sia l’impronta devono essere uguali a quelli sulla sua carta.',
    notedTitle: 'Codice di tracciamento annotato',
    noted:
      'Ora decida sul dispositivo di voto. Se controlla, inquadri il codice successivo. Se vota, torni qui a cercarlo.',
    lookUp: 'Cercalo in bacheca',
    foundTitle: 'La scheda è in bacheca',
    found: 'Ogni revisore ha firmato la bacheca con questa scheda: {{names}}.',
    absentTitle: 'Questo codice di tracciamento non è in bacheca',
    absent:
      'Una scheda controllata non vi compare mai. Se ha votato con questa, inserisca il codice di avvio nella pagina di voto su questo dispositivo per vedere se la sua carta ha votato, e avvisi gli organizzatori.',
    unsignedTitle: 'Il controllo non è stato completato',
    unsigned:
      'La connessione si è interrotta, o un revisore non ha ancora firmato. Riprovi tra un momento. Se continua, avvisi gli organizzatori.',
    auditTitle: 'Contenuto della scheda controllata',
    whoseTitle: 'Ha inquadrato lei questo codice di tracciamento?',
    whose:
      'È l’ultimo che questo dispositivo ha visto. Può essere di un’altra persona, o di una sua scheda precedente.',
    mine: 'Sì, subito prima di questo controllo',
    notMine: 'No, per questa scheda non ne ho inquadrato nessuno',
    sameTitle: 'È il codice di tracciamento che ha inquadrato prima',
    same: 'Ora confronti le scelte, il numero della carta e l’impronta.',
    differsTitle: 'Non è il codice di tracciamento che ha inquadrato prima',
    differs:
      'Se lo ha inquadrato proprio per questa scheda, il dispositivo di voto sta barando. Non lo usi per votare e avvisi gli organizzatori.',
    compareTitle: 'Confronti il codice di tracciamento',
    compare:
      'Deve essere quello che il dispositivo di voto mostrava prima che lei scegliesse il controllo. Altrimenti questo controllo non prova nulla.',
    invalid: 'Questo voto sarebbe contato come nullo. Non voti su quel dispositivo.',
    rightTitle: 'Se è tutto corretto',
    right: 'Torni al dispositivo di voto. Il suo voto *non* è ancora espresso: una scheda controllata non conta mai.',
    wrongTitle: 'Se qualcosa è diverso',
    wrong: 'Non voti su quel dispositivo. La sua carta funziona ancora su un altro. Avvisi gli organizzatori.',
    failedTitle: 'Il controllo non è riuscito',
    failed:
      'Il codice è incompleto o non appartiene a questa votazione, oppure la risposta del server è errata. Lo inquadri di nuovo. Se non riesce ancora, avvisi gli organizzatori.',
  },
} satisfies typeof en;
