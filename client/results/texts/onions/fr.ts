export const onions = {
  'step.stopped': 'Arrêté',
  'step.accused': 'Mis en cause',
  'onion.keys':
    'Chaque gardien et chaque auditeur crée la clé d’une couche. Chaque bulletin est enveloppé dans toutes.',
  'onion.drills':
    'Une seule clé perdue empêcherait le dépouillement. Le vote n’ouvre donc que lorsque chacun a ouvert sa sauvegarde.',
  'onion.ready': 'Toutes les clés sont créées, et chacune a une sauvegarde qui s’ouvre.',
  'onion.box': 'Chaque gardien et chaque auditeur vérifie les bulletins et signe l’urne.',
  'onion.wires': 'Les auditeurs ajoutent des leurres : des bulletins vides qu’aucun gardien ne distingue des vrais.',
  'onion.mixing': 'Chacun à son tour retire sa couche et mélange les bulletins.',
  'onion.consent': 'Si peu de bulletins cachent mal un vote. Ils ne sont ouverts qu’avec un accord.',
  'onion.audit': 'Les auditeurs suivent chaque leurre. Les votes ne sont ouverts que s’il n’en manque aucun.',
  'onion.opening': 'L’audit est réussi. Les votes sont ouverts et comptés.',
  'onion.done': 'Chaque leurre est passé, et les votes ont été ouverts.',
  'onion.alarm':
    '{{author}} accuse {{accused}} et a arrêté le dépouillement. Il n’y aura pas de résultat. La vérification du dossier montre qui est en faute.',
  'onion.fault':
    '{{accused}} a signé quelque chose de faux, ce qui a arrêté le dépouillement. Il n’y aura pas de résultat. La preuve est dans le dossier.',
  'onion.overdue': 'Le dépouillement attend depuis trop longtemps et ne peut pas continuer sans : {{parties}}.',
  'onion.step.key': 'Crée sa clé',
  'onion.step.drill': 'Ouvre sa sauvegarde',
  'onion.step.wires': 'Ajoute des leurres',
  'onion.step.mix': 'Mélange',
  'onion.step.audit': 'Contrôle',
  'risk.margin':
    'Bulletins qu’il faudrait modifier pour changer l’issue : au moins {{margin}}. La probabilité qu’autant aient échappé aux leurres est d’au plus {{chance}}.',
  'risk.caught': 'En modifier {{caught}} ou plus est détecté 99 fois sur 100.',
};
