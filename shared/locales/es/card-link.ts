/** A model-made translation. */
import type en from '../en/card-link.ts';

export default {
  mail: {
    cardSubject: 'Su enlace para votar',
    invitation: 'Este es su enlace personal para votar.',
    button: 'Votar ahora',
    again: 'Puede volver a votar hasta el cierre. Solo cuenta su último voto.',
    once: 'Puede votar una sola vez.',
    secondFactor: {
      'birth-date': 'Su fecha de nacimiento',
      'sign-on': 'Su cuenta de su organización',
    },
    keepTitle: 'No reenvíe este mensaje',
    keep: 'Quien tenga este enlace puede votar en su lugar. Recibirá un correo cada vez que se envíe un voto con él.',
    replaces: 'Este enlace sustituye al anterior, que ya no funciona.',
    voteStands: 'Ya se ha emitido un voto en su nombre. Cuenta, salvo que vuelva a votar.',
    signOnSubject: 'Invitación a votar',
    signOn: 'Para votar, abra la página de la votación e inicie sesión con su cuenta de su organización.',
    signOnButton: 'Iniciar sesión y votar',
    reminder: 'Aún no ha votado. Si empezó y no terminó, su voto no cuenta hasta que termine.',
    needCard: 'Use el enlace o la carta que recibió.',
    lostAskOrganisers: 'En caso de pérdida, diríjase a la organización.',
    lostAskHere: 'En caso de pérdida, pida aquí un enlace nuevo:',
    linkSubject: 'Su solicitud de un enlace de voto nuevo',
    asked: 'Alguien ha pedido un enlace de voto nuevo para esta dirección.',
    link: 'Si fue usted, abra esta página en un plazo de 24 horas y confirme. Su enlace anterior dejará de funcionar, y se enviará uno nuevo a esta dirección.',
    notYou: 'Si no fue usted, no haga nada: su enlace sigue siendo válido.',
    hasVoted:
      'Ya se ha votado en su nombre, y no puede recibir un enlace nuevo. Si no votó usted, avise enseguida a la organización.',
    tooOften: 'Su enlace ya se ha sustituido varias veces. Diríjase a la organización si necesita otro.',
  },
  notices: {
    ballotSubject: 'Se ha enviado un voto en su nombre',
    changeSubject: 'Un cambio en su acceso al voto',
    ballot:
      'Se ha enviado un voto en su nombre. Si fue usted y vio su recibo, no tiene que hacer nada más. Este mensaje no muestra qué ha votado.',
    sentAt: 'Enviado el',
    tracker: 'Localizador',
    compare:
      'Si comprueba su voto en un segundo dispositivo, este debe mostrar este número de tarjeta y este localizador. Tras el cierre, puede buscar el localizador en la página de la votación para ver si el voto cuenta.',
    notYourBallotTitle: 'Si no fue usted',
    notYourBallot:
      'Otra persona ha votado en su nombre. Avise enseguida a la organización, a más de una persona si puede, y guarde este mensaje.',
    takeBackLink: 'Pida un enlace nuevo y vote con él: solo cuenta el último voto.',
    takeBackSignOn:
      'Cambie la contraseña de su cuenta, pida que sustituyan su tarjeta y vuelva a votar: solo cuenta el último voto.',
    replaced:
      'Su acceso a esta votación ha sido sustituido. El enlace o la carta anterior ya no funciona. Se le indicará por separado cómo votar.',
    reinstated:
      'Vuelve a figurar en el censo. El enlace o la carta anterior sigue sin funcionar. Se le indicará por separado cómo votar.',
    'struck-off': 'Se le ha dado de baja en el censo, y ya no puede votar.',
    paper: 'Se ha anotado que usted vota en papel. Ya no puede votar en línea.',
    unexpectedTitle: 'Si no lo esperaba, o si no llega lo anunciado',
  },
  letter: {
    card: 'Su invitación a votar',
    steps: [
      'Escanee el código QR de abajo con su teléfono. O abra la dirección de arriba y escriba su código de inicio.',
      'Elija sus opciones, revíselas y envíelas.',
      'Su voto queda emitido cuando la pantalla muestra su recibo.',
    ],
    warnings: [
      'Mantenga esta carta en secreto: quien tenga su código puede votar en su lugar.',
      'Con esta carta se vota una sola vez. Si la pantalla indica un voto que no es suyo, avise enseguida a la organización.',
    ],
    cardIdHint: 'Si comprueba su voto en un segundo dispositivo, este debe mostrar este número.',
  },
} satisfies typeof en;
