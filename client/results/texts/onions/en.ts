/** Progress and risk in an election with onions and trip wires. */
export const onions = {
  'step.stopped': 'Stopped',
  'step.accused': 'Accused',
  'onion.keys': 'Each guardian and auditor makes the key of one layer. Every ballot is wrapped in all of them.',
  'onion.drills': 'One lost key would lose the count, so voting opens only when each has opened a backup of its own.',
  'onion.ready': 'All keys are made, and each has a backup that opens.',
  'onion.box': 'Every guardian and auditor checks the ballots and signs the box.',
  'onion.wires': 'The auditors add trip wires: empty ballots that no guardian can tell from real ones.',
  'onion.mixing': 'Each in turn takes off its layer and mixes the ballots.',
  'onion.consent': 'So few ballots hide a vote poorly. They are opened only with consent.',
  'onion.audit': 'The auditors follow every trip wire. The votes are opened only if none is missing.',
  'onion.opening': 'The audit has passed. The votes are being opened and counted.',
  'onion.done': 'Every trip wire came through, and the votes were opened.',
  'onion.alarm':
    '{{author}} accuses {{accused}}, and has stopped the count. There will be no result. Verifying the record shows who is at fault.',
  'onion.fault':
    '{{accused}} signed something false, which stopped the count. There will be no result. The record holds the evidence.',
  'onion.overdue': 'The count has waited too long, and cannot go on without: {{parties}}.',
  'onion.step.key': 'Makes its key',
  'onion.step.drill': 'Opens its backup',
  'onion.step.wires': 'Adds trip wires',
  'onion.step.mix': 'Mixes',
  'onion.step.audit': 'Audits',
  'risk.margin':
    'Ballots that a cheat would have to change for another outcome: at least {{margin}}. The chance that so many passed the trip wires unnoticed is at most {{chance}}.',
  'risk.caught': 'Changing {{caught}} or more is noticed 99 times in 100.',
};
