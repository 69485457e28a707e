/** A model-made translation. */
import type en from '../en/new-card.ts';

export default {
  title: 'Pedir una tarjeta nueva',
  how: 'Escriba la dirección de correo que la organización tiene de usted. Recibirá allí un enlace. Su tarjeta sigue siendo válida hasta que abra ese enlace y confirme.',
  email: 'Su dirección de correo',
  mistyped: 'Escriba una dirección como nombre@example.org.',
  ask: 'Enviarme el enlace',
  askedTitle: 'Mire en su buzón',
  asked:
    'Si esta dirección está en el censo, hay un mensaje en camino. Mire también en el correo no deseado. Si no llega en una hora, diríjase a la organización.',
  effect: 'Su tarjeta anterior dejará de funcionar para siempre, y recibirá una nueva por correo electrónico.',
  confirm: 'Sustituir mi tarjeta',
  confirmedTitle: 'Su tarjeta nueva está en camino',
  confirmed:
    'Llega por correo electrónico, normalmente en pocos minutos. Ábrala en un dispositivo distinto del que use para votar.',
  askAgain: 'Pedir otro enlace',
  notOffered: 'En esta votación solo la organización sustituye tarjetas. Pídale una nueva.',
  closed: 'La votación ha terminado, así que no hay tarjetas nuevas.',
  hasVoted:
    'Con su tarjeta ya se ha votado, así que no se puede sustituir. Si no votó usted, avise enseguida a la organización.',
  stale: 'Este enlace está incompleto, es demasiado antiguo o corresponde a una tarjeta anterior. No ha cambiado nada.',
  'link.title': 'Pedir un nuevo enlace de voto',
  'link.how':
    'Escriba la dirección de correo que la organización tiene de usted. Allí recibirá un mensaje para confirmar. Hasta entonces funciona su enlace anterior.',
  'link.ask': 'Enviarme el mensaje',
  'link.effect':
    'Su enlace anterior dejará de funcionar para siempre y recibirá uno nuevo por correo. Si ha votado, ese voto cuenta mientras no vote de nuevo.',
  'link.confirm': 'Sustituir mi enlace',
  'link.confirmedTitle': 'Su nuevo enlace está en camino',
  'link.confirmed': 'Llega por correo, normalmente en unos minutos.',
  'link.askAgain': 'Pedirlo de nuevo',
  'link.notOffered': 'En esta elección solo la organización sustituye los enlaces. Pídale uno nuevo.',
  'link.closed': 'La votación se cerró, así que no hay enlaces nuevos.',
  'link.hasVoted':
    'Usted ha votado, y su enlace no puede sustituirse aquí. Si no votó usted, avise enseguida a la organización.',
  'link.stale': 'Esta solicitud está incompleta, es demasiado antigua o ya se usó. Nada ha cambiado.',
  tooMany: 'Ha habido demasiadas solicitudes. Vuelva a intentarlo dentro de unos minutos.',
  failed: 'La solicitud no ha llegado. Puede volver a intentarlo sin riesgo.',
} satisfies typeof en;
