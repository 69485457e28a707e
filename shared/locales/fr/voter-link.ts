/** A model-made translation. */
import type en from '../en/voter-link.ts';

export default {
  instead: {
    frame: { sampleCards: 'Liens de démonstration (nouvel onglet)' },
    typed: {
      hint: 'Il compte {{length}} lettres et chiffres. Majuscules et tirets sont sans importance.',
      character: 'Le code ne compte que des lettres et des chiffres.',
      check: 'Un caractère est faux, ou deux sont inversés.',
    },
    start: {
      empty: 'Saisissez le code de départ.',
      busy: 'Ouverture de votre bulletin…',
      unknown: 'Ce code de départ n’est pas celui de ce scrutin.',
    },
    writeIn: { hint: 'Le nom est publié tel que vous le saisissez, mais sans le vôtre.' },
    review: { final: 'Une fois votre vote déposé, vous ne pourrez plus le changer.', send: 'Déposer mon vote' },
    practice: {
      intro: 'Essayez le vrai bulletin. Vos choix ne quittent jamais cette page.',
      end: 'Dans le vrai scrutin, ce dernier bouton dépose votre vote, et vous obtenez un reçu.',
    },
    notOpen: { keep: 'Revenez alors de la même façon. Ne transmettez jamais votre lien.' },
    closed: { uncast: 'Vous n’avez pas déposé de vote.' },
    lostVotes: { noRecord: 'Ne supposez pas que votre vote est déposé. Rouvrez votre lien pour le savoir.' },
    randomness: {
      why: 'Ses nombres aléatoires sont défectueux : votre bulletin ne resterait pas secret.',
      next: 'Utilisez un autre appareil, et prévenez les organisateurs.',
    },
    standing: { finishing: { title: 'Le service indique que vous avez voté' } },
    failure: {
      unavailable: { text: 'Réessayez dans un instant. Si cela persiste, prévenez les organisateurs.' },
      revoked: {
        title: 'Ce lien n’est plus valable',
        text: 'Il a été remplacé ou annulé. Utilisez le dernier lien reçu. Si vous aviez voté, ce vote compte tant que vous ne votez pas à nouveau.',
      },
      untrusted: { title: 'La réponse du serveur est fausse' },
      refused: { text: 'Utilisez un autre appareil, et prévenez les organisateurs.' },
    },
    lostCard: 'Demander un nouveau lien',
    problem: { otherCard: 'Recommencer' },
  },
  entrance: {
    email: 'Pour voter, ouvrez le lien personnel de votre e-mail.',
    letter: 'Si vous avez reçu une lettre, scannez son code QR ou saisissez ici son code de départ.',
    backTitle: 'Rouvrez votre lien',
    back: 'Cet appareil ne le garde pas. Vous reprendrez là où vous en étiez.',
    damagedTitle: 'Ce lien est incomplet ou erroné',
    damaged: 'Rouvrez-le, ou copiez-le en entier dans le champ ci-dessous.',
    ended:
      'Si vous avez voté, le numéro de suivi de votre reçu ou de votre avis indique si votre bulletin a été compté.',
    finishedTitle: 'Votre vote est déposé',
    finished: 'Pour voir votre reçu, rouvrez votre lien. Cet appareil ne le garde pas.',
  },
  again: {
    uncast: 'Votre nouveau vote n’est *pas encore* déposé. Votre vote précédent compte toujours.',
    replaces: 'Ce vote remplacera le précédent.',
    until: 'Vous pouvez voter à nouveau jusqu’au {{date}}. Seul votre dernier vote compte.',
    button: 'Voter à nouveau',
    keep: 'Garder mon vote précédent',
    none: 'Vous ne pouvez pas voter à nouveau : ce vote est définitif.',
  },
  voted: {
    title: 'Vous avez voté',
    at: 'Votre vote a été déposé le {{date}}.',
    overtakenTitle: 'Un autre vote a été déposé pour vous entre-temps',
    overtaken: 'Il vient d’un autre onglet ou appareil. C’est lui qui compte, et non les choix de cette page.',
    notYou: 'Si vous n’avez pas voté vous-même, prévenez tout de suite les organisateurs.',
    lateTitle: 'Votre nouveau vote est arrivé trop tard',
    late: 'Votre vote précédent compte.',
  },
  earlier: {
    title: 'Aucun vote n’a été déposé avec ce lien',
    text: 'Selon le service, vous avez voté avec un lien précédent, et ce vote compte. L’e-mail relatif à ce vote porte les deux mêmes numéros :',
    wrong: 'Si ce n’est pas le cas, ou si vous avez voté avec ce lien, prévenez tout de suite les organisateurs.',
  },
  unsent: {
    title: 'Votre bulletin n’est pas arrivé',
    text: 'Ce navigateur a été interrompu pendant l’envoi. Il a encore le bulletin chiffré, avec les choix que vous avez relus.',
    send: 'Le renvoyer',
    choose: 'Refaire mes choix',
  },
  offer: {
    title: 'Vérifier votre vote sur un second appareil (facultatif)',
    text: 'Scannez ce code avec un autre appareil pour voir ce que contient votre bulletin. Il révèle votre vote à quiconque : gardez-le pour vous. Il disparaît quand vous fermez cette page.',
    qr: 'Code QR pour le second appareil',
    close: 'Fermez cette page quand vous avez terminé.',
  },
  check: {
    how: 'Juste après le vote, votre reçu propose un code QR. Scannez-le avec cet appareil.',
    title: 'Ce que contient votre bulletin',
    compareTitle: 'Est-ce bien votre bulletin ?',
    compare:
      'Ces deux numéros doivent être ceux du dernier e-mail sur votre vote. Si vous avez reçu une lettre, comparez son numéro de carte.',
    wrong: 'Prévenez les organisateurs. Si possible, votez à nouveau sur un autre appareil.',
    history:
      'L’historique de ce navigateur peut garder le code, qui montre votre vote. Sur un appareil partagé, effacez-en cette page.',
    replacedTitle: 'Un bulletin plus récent a remplacé celui-ci',
    replaced:
      'Seul le plus récent compte, et ce code ne peut pas le montrer. Si vous avez vous-même voté à nouveau, tout va bien.',
    notYou: 'Sinon',
    failed: 'Le code est incomplet, ou aucun bulletin du tableau ne lui correspond. Scannez-le à nouveau.',
    stillFails: 'Si cela échoue encore',
  },
} satisfies typeof en;
