export const onions = {
  'step.stopped': 'Detenido',
  'step.accused': 'Acusado',
  'onion.keys': 'Cada custodio y cada auditor crea la clave de una capa. Cada papeleta se envuelve en todas.',
  'onion.drills':
    'Una sola clave perdida impediría el recuento. Por eso la votación solo se abre cuando cada uno ha abierto su copia de seguridad.',
  'onion.ready': 'Todas las claves están creadas, y cada una tiene una copia de seguridad que se abre.',
  'onion.box': 'Cada custodio y cada auditor comprueba las papeletas y firma la urna.',
  'onion.wires': 'Los auditores añaden señuelos: papeletas vacías que ningún custodio distingue de las reales.',
  'onion.mixing': 'Cada uno, por turno, quita su capa y mezcla las papeletas.',
  'onion.consent': 'Tan pocas papeletas ocultan mal un voto. Solo se abren con consentimiento.',
  'onion.audit': 'Los auditores siguen cada señuelo. Los votos solo se abren si no falta ninguno.',
  'onion.opening': 'La auditoría se superó. Se están abriendo y contando los votos.',
  'onion.done': 'Todos los señuelos pasaron, y los votos se abrieron.',
  'onion.alarm':
    '{{author}} acusa a {{accused}} y ha detenido el recuento. No habrá resultado. Verificar el expediente muestra de quién es la culpa.',
  'onion.fault':
    '{{accused}} firmó algo falso, lo que detuvo el recuento. No habrá resultado. La prueba está en el expediente.',
  'onion.overdue': 'El recuento lleva demasiado esperando y no puede seguir sin: {{parties}}.',
  'onion.step.key': 'Crea su clave',
  'onion.step.drill': 'Abre su copia de seguridad',
  'onion.step.wires': 'Añade señuelos',
  'onion.step.mix': 'Mezcla',
  'onion.step.audit': 'Audita',
  'risk.margin':
    'Papeletas que habría que alterar para cambiar el desenlace: al menos {{margin}}. La probabilidad de que tantas hayan burlado los señuelos es como máximo {{chance}}.',
  'risk.caught': 'Alterar {{caught}} o más se detecta 99 de cada 100 veces.',
};
