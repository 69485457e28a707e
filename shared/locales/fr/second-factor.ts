/** A model-made translation. */
import type en from '../en/second-factor.ts';

export default {
  next: 'Continuer',
  date: {
    title: 'Quelle est votre date de naissance ?',
    why: 'Ce scrutin la demande pour qu’une carte perdue ne serve guère à quelqu’un d’autre. La date elle-même ne quitte pas cet appareil.',
    legend: 'Date de naissance',
    hint: 'Par exemple 27 3 1985',
    day: 'Jour',
    month: 'Mois',
    year: 'Année',
    invalid: 'Saisissez une date qui existe, avec l’année en quatre chiffres.',
    wrong:
      'Les organisateurs ont une autre date pour cette carte. Si votre saisie est juste, adressez-vous à eux. Après {{most}} dates erronées, la carte est bloquée.',
  },
  blocked: {
    title: 'Cette carte est bloquée',
    text: 'Une date de naissance erronée a été saisie trop souvent. Demandez une nouvelle carte aux organisateurs, et prévenez-les si ce n’était pas vous.',
  },
  signOn: {
    title: 'Connectez-vous à votre organisation',
    why: 'Ce scrutin le demande pour qu’une carte perdue ne serve à personne d’autre. Votre organisation voit que vous vous connectez, jamais comment vous votez.',
    go: 'Se connecter (nouvel onglet)',
    stay: 'Gardez cet onglet ouvert. Il continuera de lui-même après votre connexion.',
    done: 'La connexion est faite',
    missing: 'La connexion n’est pas encore faite. Connectez-vous d’abord.',
    wrong:
      'Cette carte n’est pas celle de la personne qui s’est connectée. Connectez-vous avec votre propre compte, ou adressez-vous aux organisateurs.',
  },
  back: {
    doneTitle: 'La connexion a réussi',
    done: 'Fermez cet onglet et continuez dans celui où vous avez saisi votre code de départ.',
    failedTitle: 'La connexion a échoué',
    failed:
      'Fermez cet onglet et réessayez dans celui où vous avez saisi votre code de départ. Si cela persiste, prévenez les organisateurs.',
    noClaim:
      'Votre organisation n’a pas confirmé l’information par laquelle les organisateurs vous identifient. Prévenez les organisateurs.',
    lost: 'Si cet autre onglet est fermé, recommencez ici',
  },
} satisfies typeof en;
