/** A model-made translation. */
import type en from '../en/card-audit.ts';

export default {
  steps: [
    'Ouvrez l’adresse ci-dessus et saisissez votre code de départ, ou scannez son code QR. La page doit afficher l’empreinte imprimée ici. Faites vos choix. L’écran affiche alors un numéro de suivi : notez-le.',
    'Déposez ce bulletin, ou contrôlez-le d’abord sur un second appareil, à l’adresse de contrôle, autant de fois que vous voulez. Il doit afficher le même numéro de suivi, vos choix, cette empreinte et le numéro de carte.',
    'Déposez votre bulletin. Votre vote est déposé quand l’écran affiche un reçu avec le numéro de suivi noté.',
    'Cherchez ce numéro de suivi sur le second appareil. S’il n’y est pas avec votre numéro de carte, ou si un contrôle diffère, prévenez les organisateurs.',
  ],
  warnings: [
    'Gardez cette carte secrète : quiconque connaît son code de départ peut voter à votre place.',
    'Cette carte ne vote qu’une fois. Ne saisissez jamais son code de départ sur la page de contrôle.',
    'Si l’écran vous demande autre chose, suivez cette carte.',
    'Détruisez cette carte après avoir voté.',
  ],
  checkAddress: 'Adresse de contrôle',
  cardId: 'Numéro de carte',
  cardIdHint: 'Si vous contrôlez votre bulletin, le second appareil doit afficher ce numéro.',
} satisfies typeof en;
