export const onions = {
  'entry.guardian-key': '{{author}} publicó la clave de su capa.',
  'entry.auditor-keys': '{{author}} publicó sus claves y se comprometió con sus señuelos.',
  'entry.backup-drill': '{{author}} declaró que la copia de seguridad de sus claves se abre.',
  'entry.cast': 'Se depositó una papeleta cifrada.',
  'entry.trip-wires': '{{author}} añadió señuelos al lote {{list}}.',
  'entry.mix': '{{author}} quitó su capa del lote {{list}} y lo mezcló.',
  'entry.reveal': '{{author}} reveló sus señuelos y su propia mezcla.',
  'entry.release': '{{author}} no halló ningún fallo y liberó su clave de los votos.',
  'entry.alarm': '{{author}} acusó a {{subject}}, lo que detuvo el recuento.',
  'entry.overdue': 'El recuento lleva demasiado tiempo esperando a {{subject}}.',
  'verify.layers': 'Siguiendo los señuelos por la mezcla y contando de nuevo…',
  'check.list-form': 'Ningún lote creció, y cada uno está ordenado y justificado',
  'check.revealed-keys': 'Cada auditor reveló las claves que había anunciado',
  'check.trip-wires': 'Cada auditor añadió solo sus señuelos, y ningún voto',
  'check.explicit-mix': 'La mezcla de cada auditor da lo mismo al repetirla',
  'check.main-mix': 'Cada señuelo pasó por cada custodio',
  'check.alarm': 'Nadie detuvo el recuento sin motivo',
  'role.auditor': 'Controla la mezcla con señuelos',
  'role.layer': 'Guarda la clave de una capa',
  'onions.trust':
    'Las papeletas se cifran para resistir a los ordenadores cuánticos. Custodios: {{guardians}}. Auditores: {{auditors}}. Los votos siguen secretos si uno de cada grupo es honesto, y un fraude en el recuento se detecta con gran probabilidad si lo es un auditor. Solo hay resultado si participan todos.',
  'step.auditors': 'Cada auditor firmó el mismo punto de control',
  'auditors.few': 'Firmas de auditores hasta ahora: {{found}} de {{quorum}}. Vuelva a mirar en un momento.',
  'verdict.absentCast':
    'Compruebe cada carácter y que esta sea la elección correcta. Una papeleta solo aparece cuando se deposita. Aquella en la que eligió «Comprobar esta papeleta» nunca se deposita: busque el localizador de su recibo. Si falta ese, guarde el recibo y avise a la junta electoral.',
  'card.startOnion': 'Abre su papeleta. Elija y revise sus opciones. Después la pantalla muestra un localizador.',
  'card.audit': 'Compruebe, si lo desea',
  'card.auditText':
    'Antes de depositarla, puede comprobar la papeleta en un segundo dispositivo tantas veces como quiera. Debe mostrar el mismo localizador, sus opciones, la huella de abajo y este número de tarjeta.',
  'card.cast': 'Deposite y búsquela',
  'card.castText':
    'Su voto queda depositado cuando recibe un recibo. Busque su localizador en el tablón, desde el segundo dispositivo.',
  'card.once': 'Esta tarjeta vota una sola vez. No muestre a nadie su código de inicio.',
  'verify.cards': 'Comprobando claves, tarjetas y papeletas…',
  'verify.risks': 'Lo que los señuelos no descartan, si un auditor es honesto',
  'verify.manyTripWires':
    'Seguir todos sus señuelos puede tardar mucho aquí. La orden «tabella verify» es mucho más rápida.',
  'about.onions': 'Elecciones que resisten a los ordenadores cuánticos',
  'about.onionsText':
    'Una elección así lo indica en su página y funciona de otro modo. Su papeleta se envuelve en una capa por cada custodio y cada auditor, y su tarjeta no lleva códigos que comparar.',
  'onions.counted':
    'Con gran probabilidad, si un auditor es honesto. Los auditores esconden señuelos entre las papeletas, y el custodio que toque uno queda señalado antes de abrir ningún voto. Cada resultado indica el riesgo que queda.',
  'onions.intended':
    'Si a veces comprueba una papeleta en un segundo dispositivo honesto antes de depositar una, busca allí su localizador y un auditor es honesto.',
  'onions.secret':
    'Si su dispositivo, el servidor que le envía el programa, el registro, un custodio y un auditor son honestos. El último auditor ve el resultado primero.',
  'onions.available': 'Solo si el servidor y todos los custodios y auditores son honestos y participan.',
};
