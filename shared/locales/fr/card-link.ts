/** A model-made translation. */
import type en from '../en/card-link.ts';

export default {
  mail: {
    cardSubject: 'Votre lien pour voter',
    invitation: 'Voici votre lien personnel pour voter.',
    button: 'Voter maintenant',
    again: 'Vous pouvez voter de nouveau jusqu’à la clôture. Seul votre dernier vote compte.',
    once: 'Vous pouvez voter une seule fois.',
    secondFactor: {
      'birth-date': 'Votre date de naissance',
      'sign-on': 'Votre compte auprès de votre organisation',
    },
    keepTitle: 'Ne transférez pas ce message',
    keep: 'Quiconque a ce lien peut voter à votre place. Vous recevez un e-mail chaque fois qu’il sert à envoyer un vote.',
    replaces: 'Ce lien remplace le précédent, qui ne fonctionne plus.',
    voteStands: 'Un vote a déjà été déposé en votre nom. Il compte, sauf si vous votez de nouveau.',
    signOnSubject: 'Invitation à voter',
    signOn: 'Pour voter, ouvrez la page du scrutin et connectez-vous avec votre compte auprès de votre organisation.',
    signOnButton: 'Se connecter et voter',
    reminder:
      'Vous n’avez pas encore voté. Si vous avez commencé sans terminer, votre vote ne comptera qu’une fois terminé.',
    needCard: 'Utilisez le lien ou la lettre que vous avez reçus.',
    lostAskOrganisers: 'En cas de perte, adressez-vous aux organisateurs.',
    lostAskHere: 'En cas de perte, demandez un nouveau lien ici :',
    linkSubject: 'Votre demande de nouveau lien de vote',
    asked: 'Quelqu’un a demandé un nouveau lien de vote pour cette adresse.',
    link: 'Si c’était vous, ouvrez cette page dans les 24 heures et confirmez. Votre ancien lien de vote cessera alors de fonctionner, et un nouveau sera envoyé à cette adresse.',
    notYou: 'Si ce n’était pas vous, ne faites rien : votre lien de vote reste valable.',
    hasVoted:
      'Un vote a déjà été déposé en votre nom, et vous ne pouvez pas obtenir de nouveau lien. Si vous n’avez pas voté vous-même, prévenez tout de suite les organisateurs.',
    tooOften:
      'Votre lien a déjà été remplacé plusieurs fois. Adressez-vous aux organisateurs s’il vous en faut un autre.',
  },
  notices: {
    ballotSubject: 'Un vote a été envoyé en votre nom',
    changeSubject: 'Un changement concerne votre accès au vote',
    ballot:
      'Un vote a été envoyé en votre nom. Si c’était vous et que vous avez vu votre reçu, il n’y a rien de plus à faire. Ce message ne montre pas comment vous avez voté.',
    sentAt: 'Envoyé le',
    tracker: 'Numéro de suivi',
    compare:
      'Si vous vérifiez votre vote sur un second appareil, il doit afficher ce numéro de carte et ce numéro de suivi. Après la clôture, vous pouvez chercher le numéro de suivi sur la page du scrutin pour voir si ce vote compte.',
    notYourBallotTitle: 'Si ce n’était pas vous',
    notYourBallot:
      'Quelqu’un d’autre a voté en votre nom. Prévenez tout de suite les organisateurs, plusieurs d’entre eux si possible, et conservez ce message.',
    takeBackLink: 'Demandez-leur un nouveau lien et votez avec : seul le dernier vote compte.',
    takeBackSignOn:
      'Changez le mot de passe de votre compte, demandez-leur de remplacer votre carte et votez de nouveau : seul le dernier vote compte.',
    replaced:
      'Votre accès à ce scrutin a été remplacé. L’ancien lien ou l’ancienne lettre ne fonctionne plus. Un autre envoi vous dira comment voter.',
    reinstated:
      'Vous figurez de nouveau sur la liste électorale. L’ancien lien ou l’ancienne lettre ne fonctionne toujours pas. Un autre envoi vous dira comment voter.',
    'struck-off': 'Votre nom a été radié de la liste électorale, et vous ne pouvez plus voter.',
    paper: 'Il a été noté que vous votez sur papier. Vous ne pouvez plus voter en ligne.',
    unexpectedTitle: 'Si vous ne vous y attendiez pas, ou si l’envoi annoncé n’arrive pas',
  },
  letter: {
    card: 'Votre invitation à voter',
    steps: [
      'Scannez le code QR ci-dessous avec votre téléphone. Ou ouvrez l’adresse ci-dessus et saisissez votre code de départ.',
      'Faites vos choix, vérifiez-les et envoyez-les.',
      'Votre vote est déposé lorsque l’écran affiche votre reçu.',
    ],
    warnings: [
      'Gardez cette lettre secrète : quiconque a son code peut voter à votre place.',
      'Cette lettre ne sert qu’une fois. Si l’écran indique un vote qui n’est pas le vôtre, prévenez tout de suite les organisateurs.',
    ],
    cardIdHint: 'Si vous vérifiez votre vote sur un second appareil, il doit afficher ce numéro.',
  },
} satisfies typeof en;
