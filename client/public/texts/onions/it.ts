export const onions = {
  'entry.guardian-key': '{{author}} ha pubblicato la chiave del proprio strato.',
  'entry.auditor-keys': '{{author}} ha pubblicato le proprie chiavi e si è vincolato alle proprie esche.',
  'entry.backup-drill': '{{author}} ha attestato che la copia di sicurezza delle chiavi si apre.',
  'entry.cast': 'È stata depositata una scheda cifrata.',
  'entry.trip-wires': '{{author}} ha aggiunto esche al lotto {{list}}.',
  'entry.mix': '{{author}} ha tolto il proprio strato dal lotto {{list}} e l’ha mescolata.',
  'entry.reveal': '{{author}} ha svelato le proprie esche e il proprio mescolamento.',
  'entry.release': '{{author}} non ha trovato errori e ha rilasciato la propria chiave dei voti.',
  'entry.alarm': '{{author}} ha accusato {{subject}}, fermando lo scrutinio.',
  'entry.overdue': 'Lo scrutinio attende {{subject}} da troppo tempo.',
  'verify.layers': 'Si seguono le esche attraverso il mescolamento e si riconta…',
  'check.list-form': 'Nessun lotto è cresciuto, e ognuno è ordinato e rendicontato',
  'check.revealed-keys': 'Ogni revisore ha svelato le chiavi che aveva annunciato',
  'check.trip-wires': 'Ogni revisore ha aggiunto solo le proprie esche, e nessun voto',
  'check.explicit-mix': 'Il mescolamento di ogni revisore, ripetuto, dà lo stesso esito',
  'check.main-mix': 'Ogni esca ha attraversato ogni custode',
  'check.alarm': 'Nessuno ha fermato lo scrutinio senza motivo',
  'role.auditor': 'Controlla il mescolamento con esche',
  'role.layer': 'Detiene la chiave di uno strato',
  'onions.trust':
    'Le schede sono cifrate per resistere ai computer quantistici. Custodi: {{guardians}}. Revisori: {{auditors}}. I voti restano segreti se uno per gruppo è onesto, e un broglio nello scrutinio viene scoperto con alta probabilità se lo è un revisore. C’è un risultato solo se partecipano tutti.',
  'step.auditors': 'Ogni revisore ha firmato lo stesso punto di controllo',
  'auditors.few': 'Firme dei revisori finora: {{found}} su {{quorum}}. Ricontrolli tra un momento.',
  'verdict.absentCast':
    'Controlli ogni carattere e che la votazione sia quella giusta. Una scheda compare solo dopo essere stata depositata. Quella per cui ha scelto invece «Controlla questa scheda» non viene mai depositata: cerchi il codice di tracciamento della ricevuta. Se manca quello, conservi la ricevuta e avvisi l’ufficio elettorale.',
  'card.startOnion':
    'Apre la sua scheda. Faccia le sue scelte e le ricontrolli. Lo schermo mostra poi un codice di tracciamento.',
  'card.audit': 'Controlli, se vuole',
  'card.auditText':
    'Prima di depositarla, può controllare la scheda su un secondo dispositivo, quante volte vuole. Deve mostrare lo stesso codice di tracciamento, le sue scelte, l’impronta qui sotto e questo numero della carta.',
  'card.cast': 'Depositi e la ritrovi',
  'card.castText':
    'Il voto è depositato quando riceve una ricevuta. Ne cerchi il codice di tracciamento in bacheca, dal secondo dispositivo.',
  'card.once': 'Questa carta vota una sola volta. Non mostri a nessuno il codice di avvio.',
  'verify.cards': 'Verifica di chiavi, carte e schede…',
  'verify.risks': 'Ciò che le esche non escludono, se un revisore è onesto',
  'verify.manyTripWires':
    'Seguire tutte le sue esche può richiedere molto tempo qui. Il comando «tabella verify» è molto più veloce.',
  'about.onions': 'Le votazioni che resistono ai computer quantistici',
  'about.onionsText':
    'Una votazione così lo dichiara sulla sua pagina e funziona diversamente. La sua scheda è avvolta in uno strato per ogni custode e ogni revisore, e la carta non ha codici da confrontare.',
  'onions.counted':
    'Con alta probabilità, se un revisore è onesto. I revisori nascondono esche tra le schede, e un custode che ne tocca una viene indicato prima che si apra qualsiasi voto. Ogni risultato riporta il rischio che rimane.',
  'onions.intended':
    'Se a volte controlla una scheda su un secondo dispositivo onesto prima di depositarne una, vi cerca il suo codice di tracciamento, e un revisore è onesto.',
  'onions.secret':
    'Se il suo dispositivo, il server che gli invia il programma, il registro, un custode e un revisore sono onesti. L’ultimo revisore vede il risultato per primo.',
  'onions.available': 'Solo se il server e tutti i custodi e i revisori sono onesti e partecipano.',
};
