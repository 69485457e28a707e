export default {
  banner: {
    own: 'Su propia papeleta',
    held: 'Papeleta de {{name}}, en representación',
    position: '{{number}} de {{total}}',
    all: 'Todas sus papeletas',
  },
  list: {
    title: 'Sus papeletas',
    lead: 'Tiene una papeleta propia y una por cada miembro al que representa. Cada una se emite por separado.',
    none: 'Por ahora no representa a nadie.',
    cast: 'Emitida',
    uncast: 'Sin emitir',
    open: 'Abrir',
    vote: 'Votar',
    unavailable:
      'Esta papeleta no se puede abrir desde aquí. Use el correo o la carta correspondiente, o pida a la organización que la sustituya.',
    changed: 'Esa papeleta acaba de retirarse o sustituirse. Estas son ahora sus papeletas.',
  },
  next: {
    left_one: 'Le queda {{count}} papeleta por emitir',
    left_other: 'Le quedan {{count}} papeletas por emitir',
    own: 'Siguiente: su propia papeleta',
    held: 'Siguiente: votar en nombre de {{name}}',
    done: 'Ha emitido todas sus papeletas.',
    alone: 'Su propio enlace o su propia carta lleva a todas sus papeletas.',
  },
  code: {
    title: 'Representar a otra persona',
    lead: 'Dé este código al miembro que quiere que vote en su nombre.',
    label: 'Su código de representación',
    how: 'Esa persona abre su propia papeleta, elige «Nombrar a un representante» y lo escribe allí. Esa papeleta aparece entonces entre las de usted. El código muestra su nombre y no abre su papeleta.',
    cap_one: 'Puede representar a {{count}} miembro.',
    cap_other: 'Puede representar a un máximo de {{count}} miembros.',
  },
  name: {
    title: 'Nombrar a un representante',
    lead: 'Otro miembro puede votar en su lugar. Pídale su código de representación: lo encuentra en su propia papeleta, en «Representar a otra persona».',
    label: 'Código de representación de esa persona',
    organisers: 'Si no consigue el código, la organización puede registrar la representación por usted.',
    continue: 'Continuar',
    confirmTitle: '¿Quiere que {{name}} vote en su nombre?',
    effect:
      '{{name}} recibe su papeleta y decide qué pone en ella. Usted no verá qué vota y ya no podrá votar personalmente.',
    backUntilClose: 'Recibirá un correo con un enlace para retirar la representación hasta el cierre.',
    backUntilVote:
      'Recibirá un correo con un enlace para retirar la representación mientras no se haya usado para votar.',
    backByOrganisers: 'Para retirar la representación, diríjase a la organización antes de que se use para votar.',
    confirm: 'Sí, nombrar representante',
    cancel: 'No, votaré personalmente',
    doneTitle: '{{name}} tiene su representación',
    done: 'Su voto *no* está emitido hasta que esa persona lo emita. Avísela: ya tiene esta papeleta entre las suyas.',
  },
  obstacle: {
    'unknown-code': 'Nadie tiene ese código en esta votación. Vuelva a pedirlo.',
    self: 'Ese es su propio código. Escriba el del miembro que votará en su nombre.',
    unavailable:
      'Ese miembro no puede tener su representación. Quizá ya tiene el máximo permitido o ya no vota en línea. Elija a otra persona.',
    'is-proxy': 'Usted representa a otra persona, así que no puede nombrar representante.',
    voted: 'Ya se ha emitido un voto en su nombre, así que no puede nombrar representante.',
    'too-often': 'Su papeleta ya se ha sustituido varias veces. Pida a la organización que registre la representación.',
    busy: 'Su inscripción no se puede modificar ahora. No ha cambiado nada. Diríjase a la organización.',
  },
  failed:
    'No hubo respuesta. Vuelva a intentarlo: hacerlo dos veces no causa ningún daño. Si sigue ocurriendo, avise a la organización.',
  underWayTitle: 'Su solicitud está en curso',
  underWay: 'Ha llegado, pero aún no se ha ejecutado. Si sigue así, avise a la organización.',
  lookAgain: 'Comprobar de nuevo',
  back: {
    title: '{{name}} vota en su nombre',
    for: 'Se trata de la papeleta de {{name}}.',
    notVoted:
      'Su representante aún no ha votado. Si retira la representación, ya no podrá hacerlo, y usted vota personalmente.',
    voted: 'Su representante ha votado. Ese voto cuenta, salvo que retire la representación y vote personalmente.',
    slow: 'La organización deberá enviarle entonces lo necesario para votar, lo que puede tardar días.',
    confirm: 'Retirar la representación',
    keep: 'Para mantener la representación, basta con cerrar esta página.',
    doneTitle: 'Ha retirado la representación',
    stillCounts: 'El voto emitido en su nombre cuenta hasta que vuelva a votar.',
    email:
      'Mientras la votación esté abierta, un nuevo correo le indica cómo votar. Un enlace o una tarjeta anterior no funciona.',
    'sign-on': 'Inicie sesión para votar.',
    organisers: 'Pida a la organización que le envíe lo necesario para votar.',
    refusedTitle: 'La representación no se puede retirar aquí',
    final:
      'Su representante ha votado, y ese voto es definitivo. Si no dio usted la representación, avise enseguida a la organización.',
    outdated:
      'Este enlace está incompleto o anticuado. Use el último correo sobre su representación o diríjase a la organización.',
  },
};
