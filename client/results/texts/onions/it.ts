export const onions = {
  'step.stopped': 'Fermato',
  'step.accused': 'Accusato',
  'onion.keys': 'Ogni custode e ogni revisore crea la chiave di uno strato. Ogni scheda è avvolta in tutti.',
  'onion.drills':
    'Una sola chiave persa impedirebbe lo scrutinio. Il voto apre quindi solo quando ognuno ha aperto la propria copia di sicurezza.',
  'onion.ready': 'Tutte le chiavi sono create, e ognuna ha una copia di sicurezza che si apre.',
  'onion.box': 'Ogni custode e ogni revisore controlla le schede e firma l’urna.',
  'onion.wires': 'I revisori aggiungono esche: schede vuote che nessun custode distingue da quelle vere.',
  'onion.mixing': 'Ognuno a turno toglie il proprio strato e mescola le schede.',
  'onion.consent': 'Così poche schede nascondono male un voto. Vengono aperte solo con il consenso.',
  'onion.audit': 'I revisori seguono ogni esca. I voti vengono aperti solo se non ne manca nessuna.',
  'onion.opening': 'La revisione è superata. I voti vengono aperti e contati.',
  'onion.done': 'Ogni esca è passata, e i voti sono stati aperti.',
  'onion.alarm':
    '{{author}} accusa {{accused}} e ha fermato lo scrutinio. Non ci sarà un risultato. La verifica del fascicolo mostra di chi è la colpa.',
  'onion.fault':
    '{{accused}} ha firmato qualcosa di falso, fermando lo scrutinio. Non ci sarà un risultato. La prova è nel fascicolo.',
  'onion.overdue': 'Lo scrutinio attende da troppo tempo e non può proseguire senza: {{parties}}.',
  'onion.step.key': 'Crea la chiave',
  'onion.step.drill': 'Apre la copia di sicurezza',
  'onion.step.wires': 'Aggiunge esche',
  'onion.step.mix': 'Mescola',
  'onion.step.audit': 'Controlla',
  'risk.margin':
    'Schede da alterare per cambiare l’esito: almeno {{margin}}. La probabilità che tante siano sfuggite alle esche è al massimo {{chance}}.',
  'risk.caught': 'Alterarne {{caught}} o più viene scoperto 99 volte su 100.',
};
