/** A model-made translation. */
import type en from '../en/notices.ts';

export default {
  ballotSubject: 'Se ha votado con su tarjeta',
  changeSubject: 'Un cambio en su tarjeta de voto',
  ballot:
    'Se ha emitido un voto con su tarjeta de voto. Si fue usted, no tiene que hacer nada más. Este mensaje no muestra qué ha votado.',
  replaced: 'Su tarjeta de voto ha sido sustituida. La anterior ya no funciona. La nueva le llegará por separado.',
  reinstated:
    'Vuelve a figurar en el censo. Su tarjeta anterior sigue sin funcionar. Le llegará una nueva por separado.',
  'struck-off': 'Se le ha dado de baja en el censo. Su tarjeta de voto ya no funciona.',
  paper: 'Se ha anotado que usted vota en papel. Su tarjeta de voto ya no funciona en línea.',
  envelope: 'Se ha registrado a su nombre un sobre con una papeleta en papel. Este mensaje no muestra qué ha votado.',
  'old-address': 'Esta dirección de correo se ha retirado del censo. Aquí no llegarán más mensajes.',
  'new-address': 'Esta dirección de correo se ha inscrito a su nombre en el censo.',
  'birth-date': 'Se ha cambiado su fecha de nacimiento en el censo.',
  notYourBallotTitle: 'Si usted no ha votado',
  notYourBallot:
    'Otra persona ha usado su tarjeta. Avise enseguida a la organización, a más de una persona si puede, y guarde este mensaje.',
  unexpectedTitle: 'Si no lo esperaba, o si no llega una tarjeta anunciada',
  unexpected:
    'Podría perder su voto, o alguien podría votar en su lugar. Avise enseguida a la organización, a más de una persona si puede, y guarde este mensaje.',
} satisfies typeof en;
