/** A model-made translation. */
import type en from '../en/notices.ts';

export default {
  ballotSubject: 'Un vote a été déposé avec votre carte',
  changeSubject: 'Un changement concerne votre carte de vote',
  ballot:
    'Un vote a été déposé avec votre carte de vote. Si c’était vous, il n’y a rien de plus à faire. Ce message ne montre pas comment vous avez voté.',
  replaced:
    'Votre carte de vote a été remplacée. L’ancienne ne fonctionne plus. La nouvelle vous parviendra séparément.',
  reinstated:
    'Vous figurez de nouveau sur la liste électorale. Votre ancienne carte ne fonctionne toujours pas. Une nouvelle vous parviendra séparément.',
  'struck-off': 'Votre nom a été radié de la liste électorale. Votre carte de vote ne fonctionne plus.',
  paper: 'Il a été noté que vous votez sur papier. Votre carte de vote ne fonctionne plus en ligne.',
  envelope:
    'Une enveloppe contenant un bulletin papier a été enregistrée à votre nom. Ce message ne montre pas comment vous avez voté.',
  'old-address': 'Cette adresse e-mail a été retirée de la liste électorale. Aucun autre message n’y sera envoyé.',
  'new-address': 'Cette adresse e-mail a été inscrite à votre nom sur la liste électorale.',
  'birth-date': 'Votre date de naissance a été modifiée sur la liste électorale.',
  notYourBallotTitle: 'Si vous n’avez pas voté',
  notYourBallot:
    'Quelqu’un d’autre a utilisé votre carte. Prévenez tout de suite les organisateurs, plusieurs d’entre eux si possible, et conservez ce message.',
  unexpectedTitle: 'Si vous ne vous y attendiez pas, ou si une carte annoncée n’arrive pas',
  unexpected:
    'Vous pourriez perdre votre voix, ou quelqu’un pourrait voter à votre place. Prévenez tout de suite les organisateurs, plusieurs d’entre eux si possible, et conservez ce message.',
} satisfies typeof en;
