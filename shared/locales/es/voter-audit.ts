/** A model-made translation. */
import type en from '../en/voter-audit.ts';

export default {
  instead: {
    frame: { stages: { compare: 'Emitir o comprobar' } },
    start: {
      finished: 'Este dispositivo nunca guarda el código. Con él puede volver a ver su recibo.',
      noStorage: 'Puede votar, pero si recarga o cierra la página antes de emitir su voto, tendrá que elegir de nuevo.',
      steps: {
        choose: 'Elija sus opciones y revíselas. Este dispositivo las cifra y muestra un localizador.',
        compare: 'Si quiere, compruebe la papeleta en un segundo dispositivo. Muestra lo que se cifró de verdad.',
        confirm: 'Emita su voto. Una tarjeta vota una sola vez.',
        finish: 'Guarde su recibo y busque el localizador en el segundo dispositivo.',
      },
    },
    writeIn: {
      hint: 'El nombre se publica tal como lo escriba, con el resto de su papeleta pero sin su propio nombre.',
    },
    review: {
      final: 'A continuación, este dispositivo cifra su papeleta. No se envía nada hasta que emita su voto.',
      send: 'Cifrar mi papeleta',
    },
    waiting: { finishing: 'Obteniendo su recibo…' },
    receipt: {
      destroy:
        'Ya no puede volver a votar. Termine antes cualquier comprobación en su segundo dispositivo. Después cierre esta página.',
    },
    practice: { end: 'En la votación real siguen estos pasos. Tenga a mano su tarjeta.' },
    closed: { voted: 'Si votó, todavía puede ver su recibo.' },
    another: {
      only: 'Puede que ya haya llegado, así que este navegador no enviará otra. Revise sus opciones.',
      takeUp: 'Votar con esta papeleta',
      unwanted:
        'Escriba su código de inicio en otro dispositivo. Si esta papeleta no ha llegado, puede votar allí. Si ha llegado, está emitida y no se puede cambiar.',
    },
    standing: {
      confirming: { text: 'Solo lo sabrá cuando vea su recibo. Reintentar es seguro: su voto nunca cuenta dos veces.' },
      finishing: { text: 'Solo lo sabrá con certeza cuando vea su recibo. Reintentar es seguro.' },
    },
    failure: {
      unavailable: {
        text: 'El servidor está ocupado, o un auditor no ha respondido. Inténtelo de nuevo en un momento. Si continúa, avise a la organización.',
      },
    },
  },
  waiting: { encrypting: 'Cifrando su papeleta…', checking: 'Comprobando…' },
  tracker: {
    title: 'Emita o compruebe su papeleta',
    intro: 'Su papeleta está cifrada. Este localizador la identifica y no muestra sus opciones.',
    note: 'Para verificar este dispositivo, escanee *primero* el código con otro, o anote el localizador.',
    qr: 'Código QR del localizador',
    castTitle: 'Emitir',
    castText: 'Envía esta papeleta. Después no podrá cambiar su voto.',
    auditTitle: 'Comprobar',
    auditText:
      'El segundo dispositivo muestra lo que contiene de verdad esta papeleta. Después recibe una nueva para votar.',
    audit: 'Comprobar esta papeleta',
  },
  audit: {
    title: 'Compruebe en su segundo dispositivo',
    intro: 'Esta papeleta nunca se emitirá. Escanee el código con un segundo dispositivo.',
    qr: 'Código QR del enlace de comprobación',
    secretTitle: 'No muestre este código a nadie',
    secret: 'Contiene sus opciones. Puede comprobar con cualquier opción y cambiarla después.',
    compareTitle: 'El segundo dispositivo debe mostrar',
    tracker: 'el localizador que escaneó o anotó antes,',
    choices: 'sus opciones,',
    card: 'el número de tarjeta y la huella que figuran en su tarjeta.',
    wrong: 'Si algo no coincide, no vote en este dispositivo. Use otro y avise a la organización.',
    noCamera: '¿Sin cámara? Use el enlace',
    link: 'Enlace de comprobación',
    linkHint: 'Ábralo en el segundo dispositivo.',
    again: 'Cifrar una papeleta nueva',
    change: 'Cambiar mis opciones',
  },
  spent: {
    title: 'Esta papeleta ya no es válida',
    text: 'Se comprobó o se cambió en otra pestaña. Revise sus opciones para obtener una nueva.',
  },
  lookUp: {
    title: 'Verifíquelo en un segundo dispositivo',
    text: 'Busque allí el localizador. Si lo escaneó antes de votar, esa página sigue esperando. Si no, escanéelo ahora.',
  },
  check: {
    title: 'Comprobar una papeleta',
    intro: 'Use esta página en un dispositivo distinto del que usa para votar. Nunca escriba aquí su código de inicio.',
    label: 'Localizador o enlace de comprobación',
    hint: 'Escanee el código QR de su dispositivo de voto, o escriba o pegue lo que muestra.',
    submit: 'Comprobar',
    neither: 'No es un localizador de 64 caracteres ni un enlace de comprobación.',
    another: 'Comprobar otra papeleta',
    cardNumber: 'Número de tarjeta',
    compareCard: 'Tanto el número de tarjeta como la huella deben ser los de su tarjeta.',
    notedTitle: 'Localizador anotado',
    noted:
      'Decida ahora en su dispositivo de voto. Si comprueba, escanee el siguiente código. Si emite su voto, vuelva aquí y búsquelo.',
    lookUp: 'Buscarlo en el tablón',
    foundTitle: 'La papeleta está en el tablón',
    found: 'Todos los auditores han firmado el tablón con esta papeleta: {{names}}.',
    absentTitle: 'Este localizador no está en el tablón',
    absent:
      'Una papeleta comprobada nunca lo está. Si emitió esta, escriba su código de inicio en la página de voto de este dispositivo para ver si su tarjeta ha votado, y avise a la organización.',
    unsignedTitle: 'No se pudo terminar la comprobación',
    unsigned:
      'Se perdió la conexión, o un auditor aún no ha firmado. Inténtelo de nuevo en un momento. Si continúa, avise a la organización.',
    auditTitle: 'Contenido de la papeleta comprobada',
    whoseTitle: '¿Escaneó usted este localizador?',
    whose: 'Es el último que vio este dispositivo. Puede ser de otra persona, o de una papeleta suya anterior.',
    mine: 'Sí, justo antes de esta comprobación',
    notMine: 'No, no escaneé ninguno para esta papeleta',
    sameTitle: 'Es el localizador que escaneó antes',
    same: 'Compare ahora las opciones, el número de tarjeta y la huella.',
    differsTitle: 'No es el localizador que escaneó antes',
    differs:
      'Si lo escaneó para esta misma papeleta, su dispositivo de voto hace trampa. No vote en él y avise a la organización.',
    compareTitle: 'Compare el localizador',
    compare:
      'Debe ser el que mostró su dispositivo de voto antes de que eligiera comprobar. Si no, esta comprobación no demuestra nada.',
    invalid: 'Este voto se contaría como nulo. No vote en ese dispositivo.',
    rightTitle: 'Si todo es correcto',
    right: 'Vuelva a su dispositivo de voto. Su voto todavía *no* está emitido: una papeleta comprobada nunca cuenta.',
    wrongTitle: 'Si algo no coincide',
    wrong: 'No vote en ese dispositivo. Su tarjeta sigue sirviendo en otro. Avise a la organización.',
    failedTitle: 'La comprobación falló',
    failed:
      'El código está incompleto o no corresponde a esta elección, o la respuesta del servidor es errónea. Escanéelo de nuevo. Si sigue fallando, avise a la organización.',
  },
} satisfies typeof en;
