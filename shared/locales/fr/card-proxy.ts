export default {
  subject: 'Vous votez au nom de {name}',
  youAreProxy:
    'Vous avez la procuration de {name} et déposez son vote sur un bulletin à part. Il est distinct de votre propre vote.',
  ballotOf: 'Par procuration pour',
  allBallots: 'Votre propre lien mène à tous vos bulletins, l’un après l’autre.',
  button: 'Ouvrir vos bulletins',
  onlyThis: 'Ce lien n’ouvre que le bulletin de {name} :',
  keep: 'Quiconque a ces liens peut voter à votre place et à la place des personnes que vous représentez.',
  alsoFor: 'Vous votez aussi par procuration pour :',
  stillFor: 'Vous n’avez pas encore voté par procuration pour :',
  notices: {
    'proxy-named':
      '{name} a votre procuration et vote à votre place dans ce scrutin. Tant qu’elle est en vigueur, vous ne pouvez pas voter vous-même.',
    'proxy-ended': '{name} n’a plus votre procuration. Un autre envoi vous dira comment voter vous-même.',
    'proxy-voted':
      '{name}, qui a votre procuration, a envoyé un vote en votre nom. Ce message ne montre pas le contenu de ce vote.',
    'principal-voted':
      'Un vote a été envoyé pour {name}, dont vous avez la procuration. Si c’était vous, il n’y a rien de plus à faire. Ce message ne montre pas comment vous avez voté.',
    'principal-lost': 'Vous n’avez plus la procuration de {name} et ne pouvez plus voter en son nom.',
    'principal-replaced':
      'Votre accès au bulletin de {name}, dont vous avez la procuration, a été remplacé. Un autre envoi vous dira comment voter en son nom.',
  },
  namedSubject: '{name} vote en votre nom',
  votedSubject: 'Un vote a été envoyé pour {name}',
  takeBackUntilClose: 'Pour voter vous-même malgré tout, retirez la procuration avant la clôture.',
  takeBackUntilVote:
    'Pour voter vous-même malgré tout, retirez la procuration avant qu’elle ait servi à voter. Ensuite, il sera trop tard.',
  takeBackButton: 'Retirer la procuration',
  notAgreedTitle: 'Si vous n’avez pas donné cette procuration',
  letter: {
    heading: 'Avis de procuration',
    takeBack:
      'Pour voter vous-même malgré tout, demandez aux organisateurs de mettre fin à la procuration avant qu’elle ait servi à voter. Ils vous enverront de quoi voter.',
    notAgreed:
      'Si vous n’avez pas donné cette procuration, prévenez tout de suite les organisateurs, plusieurs d’entre eux si possible, et conservez cette lettre.',
  },
};
