/** A model-made translation. */
import type en from '../en/voter-audit.ts';

export default {
  instead: {
    frame: { stages: { compare: 'Déposer ou contrôler' } },
    start: {
      finished: 'Cet appareil ne conserve jamais ce code. Il vous permet de revoir votre reçu.',
      noStorage:
        'Vous pouvez voter, mais si vous rechargez ou fermez la page avant de déposer votre vote, il faudra refaire vos choix.',
      steps: {
        choose: 'Faites vos choix et relisez-les. Cet appareil les chiffre et affiche un numéro de suivi.',
        compare:
          'Si vous le souhaitez, contrôlez le bulletin sur un second appareil. Il montre ce qui a vraiment été chiffré.',
        confirm: 'Déposez votre vote. Une carte ne vote qu’une fois.',
        finish: 'Enregistrez votre reçu et cherchez le numéro de suivi sur le second appareil.',
      },
    },
    writeIn: {
      hint: 'Le nom est publié tel que vous le saisissez, avec le reste de votre bulletin mais sans votre propre nom.',
    },
    review: {
      final: 'Cet appareil va chiffrer votre bulletin. Rien n’est envoyé avant que vous le déposiez.',
      send: 'Chiffrer mon bulletin',
    },
    waiting: { finishing: 'Récupération de votre reçu…' },
    receipt: {
      destroy:
        'Elle ne peut plus voter. Terminez d’abord tout contrôle sur votre second appareil. Fermez ensuite cette page.',
    },
    practice: { end: 'Lors du vrai vote, ces étapes suivent. Munissez-vous de votre carte.' },
    closed: { voted: 'Si vous avez voté, vous pouvez encore voir votre reçu.' },
    another: {
      only: 'Il est peut-être déjà arrivé : ce navigateur n’en enverra donc pas d’autre. Vérifiez ses choix.',
      takeUp: 'Déposer ce bulletin',
      unwanted:
        'Saisissez votre code de départ sur un autre appareil. Si ce bulletin n’est pas arrivé, vous pouvez y voter. Sinon, il est déposé et ne peut plus être changé.',
    },
    standing: {
      confirming: {
        text: 'Vous ne le saurez qu’en voyant votre reçu. Réessayer est sans risque : votre vote ne compte jamais deux fois.',
      },
      finishing: { text: 'Vous n’en aurez la certitude qu’en voyant votre reçu. Réessayer est sans risque.' },
    },
    failure: {
      unavailable: {
        text: 'Le serveur est occupé, ou un auditeur n’a pas répondu. Réessayez dans un instant. Si cela dure, prévenez les organisateurs.',
      },
    },
  },
  waiting: { encrypting: 'Chiffrement de votre bulletin…', checking: 'Contrôle en cours…' },
  tracker: {
    title: 'Déposez ou contrôlez votre bulletin',
    intro: 'Votre bulletin est chiffré. Ce numéro de suivi le désigne, sans révéler vos choix.',
    note: 'Pour vérifier cet appareil, scannez *d’abord* le code avec un second, ou notez le numéro de suivi.',
    qr: 'Code QR du numéro de suivi',
    castTitle: 'Déposer',
    castText: 'Envoie ce bulletin. Vous ne pourrez plus modifier votre vote.',
    auditTitle: 'Contrôler',
    auditText:
      'Le second appareil montre ce que ce bulletin contient vraiment. Vous en recevez ensuite un nouveau à déposer.',
    audit: 'Contrôler ce bulletin',
  },
  audit: {
    title: 'Contrôlez sur votre second appareil',
    intro: 'Ce bulletin ne sera jamais déposé. Scannez le code avec un second appareil.',
    qr: 'Code QR du lien de contrôle',
    secretTitle: 'Ne montrez ce code à personne',
    secret: 'Il contient vos choix. Vous pouvez contrôler avec n’importe quels choix, puis les modifier.',
    compareTitle: 'Le second appareil doit afficher',
    tracker: 'le numéro de suivi que vous avez scanné ou noté auparavant,',
    choices: 'vos choix,',
    card: 'le numéro de carte et l’empreinte qui figurent sur votre carte.',
    wrong: 'À la moindre différence, ne votez pas sur cet appareil. Prenez-en un autre et prévenez les organisateurs.',
    noCamera: 'Pas de caméra ? Utilisez le lien',
    link: 'Lien de contrôle',
    linkHint: 'Ouvrez-le sur le second appareil.',
    again: 'Chiffrer un nouveau bulletin',
    change: 'Modifier mes choix',
  },
  spent: {
    title: 'Ce bulletin n’est plus valable',
    text: 'Il a été contrôlé ou modifié dans un autre onglet. Relisez vos choix pour en obtenir un nouveau.',
  },
  lookUp: {
    title: 'Vérifiez sur un second appareil',
    text: 'Cherchez-y le numéro de suivi. Si vous l’avez scanné avant le dépôt, la page vous attend. Sinon, scannez-le maintenant.',
  },
  check: {
    title: 'Contrôler un bulletin',
    intro:
      'Utilisez cette page sur un autre appareil que celui où vous votez. N’y saisissez jamais votre code de départ.',
    label: 'Numéro de suivi ou lien de contrôle',
    hint: 'Scannez le code QR de votre appareil de vote, ou saisissez ou collez ce qu’il affiche.',
    submit: 'Contrôler',
    neither: 'Ce n’est ni un numéro de suivi de 64 caractères, ni un lien de contrôle.',
    another: 'Contrôler un autre bulletin',
    cardNumber: 'Numéro de carte',
    compareCard: 'Le numéro de carte et l’empreinte doivent tous deux être ceux de votre carte.',
    notedTitle: 'Numéro de suivi noté',
    noted:
      'Décidez maintenant sur votre appareil de vote. Si vous contrôlez, scannez le code suivant. Si vous déposez, revenez ici pour le chercher.',
    lookUp: 'Le chercher au tableau',
    foundTitle: 'Le bulletin figure au tableau',
    found: 'Chaque auditeur a signé le tableau avec ce bulletin : {{names}}.',
    absentTitle: 'Ce numéro de suivi ne figure pas au tableau',
    absent:
      'Un bulletin contrôlé n’y figure jamais. Si vous avez déposé celui-ci, saisissez votre code de départ sur la page de vote de cet appareil pour voir si votre carte a voté, et prévenez les organisateurs.',
    unsignedTitle: 'Le contrôle n’a pas pu aboutir',
    unsigned:
      'La connexion a été perdue, ou un auditeur n’a pas encore signé. Réessayez dans un instant. Si cela dure, prévenez les organisateurs.',
    auditTitle: 'Contenu du bulletin contrôlé',
    whoseTitle: 'Avez-vous scanné ce numéro de suivi ?',
    whose:
      'C’est le dernier que cet appareil a vu. Il peut être celui d’une autre personne, ou d’un de vos bulletins précédents.',
    mine: 'Oui, juste avant ce contrôle',
    notMine: 'Non, je n’en ai scanné aucun pour ce bulletin',
    sameTitle: 'C’est le numéro de suivi que vous avez scanné',
    same: 'Comparez maintenant les choix, le numéro de carte et l’empreinte.',
    differsTitle: 'Ce n’est pas le numéro de suivi que vous avez scanné',
    differs:
      'Si vous l’avez scanné pour ce bulletin précis, votre appareil de vote triche. N’y votez pas et prévenez les organisateurs.',
    compareTitle: 'Comparez le numéro de suivi',
    compare:
      'Ce doit être celui que votre appareil de vote affichait avant que vous choisissiez de contrôler. Sinon, ce contrôle ne prouve rien.',
    invalid: 'Ce vote serait compté comme nul. Ne votez pas sur cet appareil-là.',
    rightTitle: 'Si tout est exact',
    right:
      'Retournez à votre appareil de vote. Votre vote n’est *pas encore* déposé : un bulletin contrôlé ne compte jamais.',
    wrongTitle: 'Si quelque chose diffère',
    wrong: 'Ne votez pas sur cet appareil-là. Votre carte reste valable sur un autre. Prévenez les organisateurs.',
    failedTitle: 'Le contrôle a échoué',
    failed:
      'Le code est incomplet ou ne correspond pas à ce scrutin, ou la réponse du serveur est fausse. Scannez-le de nouveau. Si l’échec persiste, prévenez les organisateurs.',
  },
} satisfies typeof en;
