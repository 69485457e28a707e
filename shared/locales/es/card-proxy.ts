export default {
  subject: 'Usted vota en nombre de {name}',
  youAreProxy:
    'Usted tiene la representación de {name} y emite su voto con una papeleta aparte. Es distinto de su propio voto.',
  ballotOf: 'En representación de',
  allBallots: 'Su propio enlace lleva a todas sus papeletas, una tras otra.',
  button: 'Abrir sus papeletas',
  onlyThis: 'Este enlace solo abre la papeleta de {name}:',
  keep: 'Quien tenga estos enlaces puede votar en su lugar y en el de las personas a las que representa.',
  alsoFor: 'También vota en representación de:',
  stillFor: 'Todavía no ha votado en representación de:',
  notices: {
    'proxy-named':
      '{name} tiene su representación y vota en su lugar en esta votación. Mientras siga vigente, no puede votar personalmente.',
    'proxy-ended': '{name} ya no tiene su representación. Se le indicará por separado cómo votar personalmente.',
    'proxy-voted':
      '{name}, que tiene su representación, ha enviado un voto en su nombre. Este mensaje no muestra qué ha votado.',
    'principal-voted':
      'Se ha enviado un voto por {name}, a quien usted representa. Si fue usted, no tiene que hacer nada más. Este mensaje no muestra qué ha votado.',
    'principal-lost': 'Ya no tiene la representación de {name} y no puede votar en su nombre.',
    'principal-replaced':
      'Su acceso a la papeleta de {name}, a quien representa, ha sido sustituido. Se le indicará por separado cómo votar en su nombre.',
  },
  namedSubject: '{name} vota en su nombre',
  votedSubject: 'Se ha enviado un voto por {name}',
  takeBackUntilClose: 'Si prefiere votar personalmente, retire la representación antes del cierre.',
  takeBackUntilVote:
    'Si prefiere votar personalmente, retire la representación antes de que se use para votar. Después será demasiado tarde.',
  takeBackButton: 'Retirar la representación',
  notAgreedTitle: 'Si no ha dado usted esta representación',
  letter: {
    heading: 'Aviso de representación',
    takeBack:
      'Si prefiere votar personalmente, pida a la organización que ponga fin a la representación antes de que se use para votar. Le enviará lo necesario para votar.',
    notAgreed:
      'Si no ha dado usted esta representación, avise enseguida a la organización, a más de una persona si puede, y guarde esta carta.',
  },
};
