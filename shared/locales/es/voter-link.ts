/** A model-made translation. */
import type en from '../en/voter-link.ts';

export default {
  instead: {
    frame: { sampleCards: 'Enlaces de ejemplo (nueva pestaña)' },
    typed: {
      hint: 'Tiene {{length}} letras y cifras. Las mayúsculas y los guiones no importan.',
      character: 'El código solo tiene letras y cifras.',
      check: 'Hay un carácter erróneo, o dos intercambiados.',
    },
    start: {
      empty: 'Escriba el código de inicio.',
      busy: 'Abriendo su papeleta…',
      unknown: 'Ese código de inicio no es de esta elección.',
    },
    writeIn: { hint: 'El nombre se publica tal como lo escriba, pero sin el suyo.' },
    review: { final: 'Una vez emitido su voto, no podrá cambiarlo.', send: 'Emitir mi voto' },
    practice: {
      intro: 'Pruebe la papeleta real. Sus opciones nunca salen de esta página.',
      end: 'En la votación real, ese último botón emite su voto y usted obtiene un recibo.',
    },
    notOpen: { keep: 'Vuelva entonces del mismo modo. No reenvíe nunca su enlace.' },
    closed: { uncast: 'Usted no emitió ningún voto.' },
    lostVotes: { noRecord: 'No dé su voto por emitido. Abra de nuevo su enlace para saberlo.' },
    randomness: {
      why: 'Sus números aleatorios son defectuosos: su papeleta no sería secreta.',
      next: 'Use otro dispositivo y avise a la organización.',
    },
    standing: { finishing: { title: 'El servicio indica que usted ha votado' } },
    failure: {
      unavailable: { text: 'Inténtelo de nuevo en un momento. Si continúa, avise a la organización.' },
      revoked: {
        title: 'Este enlace ya no es válido',
        text: 'Fue sustituido o anulado. Use el último enlace que recibió. Si había votado, ese voto cuenta mientras no vote de nuevo.',
      },
      untrusted: { title: 'La respuesta del servidor es errónea' },
      refused: { text: 'Use otro dispositivo y avise a la organización.' },
    },
    lostCard: 'Pedir un enlace nuevo',
    problem: { otherCard: 'Empezar de nuevo' },
  },
  entrance: {
    email: 'Para votar, abra el enlace personal de su correo.',
    letter: 'Si recibió una carta, escanee su código QR o escriba aquí su código de inicio.',
    backTitle: 'Abra de nuevo su enlace',
    back: 'Este dispositivo no lo guarda. Seguirá donde lo dejó.',
    damagedTitle: 'Este enlace está incompleto o es erróneo',
    damaged: 'Ábralo de nuevo, o cópielo entero en el campo de abajo.',
    ended: 'Si votó, el localizador de su recibo o aviso indica si su papeleta se contó.',
    finishedTitle: 'Su voto está emitido',
    finished: 'Para ver su recibo, abra de nuevo su enlace. Este dispositivo no lo guarda.',
  },
  again: {
    uncast: 'Su nuevo voto todavía *no* está emitido. Su voto anterior sigue contando.',
    replaces: 'Este voto sustituirá al anterior.',
    until: 'Puede votar de nuevo hasta el {{date}}. Solo cuenta su último voto.',
    button: 'Votar de nuevo',
    keep: 'Mantener mi voto anterior',
    none: 'No puede votar de nuevo: este voto es definitivo.',
  },
  voted: {
    title: 'Usted ha votado',
    at: 'Su voto se emitió el {{date}}.',
    overtakenTitle: 'Entretanto se emitió otro voto suyo',
    overtaken: 'Vino de otra pestaña u otro dispositivo. Cuenta ese voto, no las opciones de esta página.',
    notYou: 'Si no fue usted quien votó, avise enseguida a la organización.',
    lateTitle: 'Su nuevo voto llegó demasiado tarde',
    late: 'Cuenta su voto anterior.',
  },
  earlier: {
    title: 'Con este enlace no se ha emitido ningún voto',
    text: 'Según el servicio, usted votó con un enlace anterior, y ese voto cuenta. El correo sobre aquel voto lleva los mismos dos números:',
    wrong: 'Si no es así, o si ha votado con este enlace, avise enseguida a la organización.',
  },
  unsent: {
    title: 'Su papeleta no ha llegado',
    text: 'Este navegador se interrumpió durante el envío. Aún tiene la papeleta cifrada, con las opciones que usted revisó.',
    send: 'Enviarla de nuevo',
    choose: 'Elegir de nuevo',
  },
  offer: {
    title: 'Verificar su voto en un segundo dispositivo (opcional)',
    text: 'Escanee este código con otro dispositivo para ver qué contiene su papeleta. El código muestra su voto a cualquiera: no lo comparta. Desaparece al cerrar esta página.',
    qr: 'Código QR para el segundo dispositivo',
    close: 'Cierre esta página cuando termine.',
  },
  check: {
    how: 'Justo después de votar, su recibo ofrece un código QR. Escanéelo con este dispositivo.',
    title: 'Qué contiene su papeleta',
    compareTitle: '¿Es su papeleta?',
    compare:
      'Estos dos datos deben ser los del último correo sobre su voto. Si recibió una carta, compare su número de tarjeta.',
    wrong: 'Avise a la organización. Si puede, vote de nuevo en otro dispositivo.',
    history:
      'El historial de este navegador puede guardar el código, que muestra su voto. En un dispositivo compartido, borre esta página del historial.',
    replacedTitle: 'Una papeleta posterior ha sustituido a esta',
    replaced:
      'Solo cuenta la posterior, y este código no puede mostrarla. Si usted mismo votó de nuevo, todo está bien.',
    notYou: 'Si no fue así',
    failed: 'El código está incompleto, o ninguna papeleta del tablón le corresponde. Escanéelo de nuevo.',
    stillFails: 'Si vuelve a fallar',
  },
} satisfies typeof en;
