/** A model-made translation. */
import type en from '../en/public-link.ts';

export default {
  'link.sample.text': 'N’importe qui peut prendre un de ses liens : il ne décide donc de rien.',
  'link.oneMachine.text':
    'Les clés des bulletins sont sur ce serveur. Qui le contrôle pourrait lire les votes, ou voter avec les liens d’autrui.',
  'link.action.try': 'Essayer avec un lien de démonstration',
  'link.action.vote': 'Voter',
  'link.action.practise': 'Essayer le bulletin d’essai',
  'link.tab.samples': 'Liens de démonstration',
  'link.revoked': 'Liens remplacés ou annulés : {{cards}}',
  'link.fingerprint.hint':
    'Votre navigateur l’a calculée à partir des règles et des clés du scrutin. Deux personnes qui voient la même voient le même scrutin.',
  'link.restored.again':
    'Si vous avez voté dans cet intervalle, ouvrez votre lien et votez à nouveau, même si vous avez un reçu. Si votre lien est arrivé alors et ne fonctionne plus, demandez-en un nouveau.',
  'link.rule.delivery': 'Accès au vote',
  'link.rule.printed':
    'Chaque personne reçoit une lettre avec un code QR personnel. Aucun lien n’est envoyé par e-mail.',
  'link.remark.emailed-cards':
    'Chaque personne reçoit un lien personnel par e-mail, ou une lettre si elle n’a pas d’adresse. Qui peut lire cet e-mail peut voter avec le lien.',
  'link.rule.markedPaper':
    'On peut renoncer à son lien pour voter sur papier. Le bureau électoral saisit les totaux, qu’aucune preuve ne couvre.',
  'link.board.lead':
    'Le tableau est une liste publique qui ne peut que s’allonger. Chaque bulletin y figure, chiffré et sans nom. Votre numéro de suivi indique si le vôtre compte, et rien de votre vote.',
  'link.tracker.hint':
    'Les 64 caractères de votre reçu, ou de l’e-mail sur votre vote. Espaces et majuscules sont sans importance.',
  'link.verdict.foundText':
    'Il sera compté, sauf si un bulletin plus récent le remplace. Revenez voir après la clôture.',
  'link.verdict.absentText':
    'Vérifiez chaque caractère, et qu’il s’agit du bon scrutin. Si vous avez un reçu ou un e-mail avec ce numéro de suivi, gardez-le et prévenez le bureau électoral.',
  'link.step.cosignatures': 'Le registre a signé le même point de contrôle',
  'link.entry.ballot': 'Une personne a déposé un bulletin chiffré.',
  'link.entry.cards': '{{author}} a émis ou annulé des liens de vote.',
  'link.entry.cards-closed': '{{author}} a confirmé quels bulletins sont à compter.',
  'link.role.registrar': 'Envoie les liens, et atteste chaque bulletin',
  'link.verify.compare': 'Comparez cette empreinte à celle d’un gardien :',
  'link.check.entry-order':
    'Chaque entrée est venue à son tour, et seul le dernier bulletin de chaque personne est dans l’urne',
  'link.check.ballot-proof': 'Chaque bulletin prouve qu’il n’est pas la copie d’un autre',
  'link.check.ballot-locks': 'Le registre a attesté chaque bulletin',
  'link.samples.title': 'Voici votre lien',
  'link.samples.lead': 'Dans un vrai scrutin, il arriverait par e-mail, pour vous uniquement.',
  'link.samples.vote': 'Voter avec ce lien',
  'link.samples.hand': 'Vos liens de démonstration',
  'link.samples.once': 'Chaque lien est celui d’une personne.',
  'link.samples.number': 'Lien {{number}}',
  'link.samples.more': 'Obtenir des liens inutilisés',
  'link.samples.none': 'Il n’y a plus de liens de démonstration inutilisés.',
  'link.samples.notOpen': 'Les liens de démonstration ne votent que pendant l’ouverture du vote.',
  'link.samples.realText': 'Ses liens ne vont qu’aux personnes inscrites.',
  'link.card': 'Lien personnel',
  'link.card.sample': 'Lien de démonstration',
  'card.link': 'Ouvrez, choisissez, déposez',
  'card.linkText': 'Il n’y a rien à saisir, et aucun code à comparer.',
  'card.check': 'Vérifiez, si vous le souhaitez',
  'card.checkText':
    'Le reçu propose un code QR pour un second appareil. Celui-ci doit montrer vos choix, et ce numéro de carte.',
  'card.neverForward': 'Ne transmettez jamais un vrai lien : qui le détient peut voter à votre place.',
  superseded: 'Bulletins remplacés par un nouveau vote : {{ballots}}',
  'rule.signOn': 'On se connecte avec le compte de son organisation. Qui contrôle ce compte peut voter avec.',
  'rule.again': 'Voter à nouveau',
  'rule.mayVoteAgain':
    'On peut voter à nouveau jusqu’à la clôture, et seul le dernier bulletin compte. Sans adresse e-mail, on ne vote qu’une fois.',
  'rule.voteOnce': 'Chaque personne vote une fois, et ne peut pas changer son vote.',
  'secrecy.quorum': 'Moins nombreux, ils n’apprennent rien d’aucun vote, même avec l’aide du serveur.',
  'secrecy.absent_one': 'Le dépouillement continue s’il en manque un.',
  'secrecy.absent_other': 'Le dépouillement continue s’il en manque {{count}}.',
  'secrecy.noAbsent': 'Il n’y a de résultat que si tous participent au dépouillement.',
  'verdict.boxed': 'Ce bulletin sera compté',
  'verdict.boxedText': 'Le vote est clos, et il est dans l’urne.',
  'verdict.counted': 'Ce bulletin a été compté',
  'verdict.countedText': 'Il était dans l’urne d’où vient le résultat.',
  'verdict.superseded': 'Ce bulletin a été remplacé',
  'verdict.supersededText':
    'Un bulletin plus récent de la même personne a pris sa place : celui-ci ne compte pas. Si vous avez voté à nouveau, cherchez le numéro de suivi de votre dernier vote. Sinon, prévenez tout de suite le bureau électoral.',
  'step.later': 'Si un bulletin plus récent l’a remplacé',
  'step.laterText': 'Votre navigateur a lu les {{size}} entrées que le serveur a signées.',
  'step.laterUnread':
    'C’est la parole du serveur, car le tableau est trop long pour être lu ici. Le dossier du scrutin montre si elle est vraie.',
  'registrar.few': 'Le registre ne l’a pas encore signé. Regardez à nouveau dans un instant.',
  'entry.words-confirmation': '{{author}} a confirmé les douze mots qui représentent les clés du scrutin.',
  'consent.words': 'Le bureau électoral a confirmé avoir comparé les douze mots avec les gardiens.',
  'entry.supersedes': 'Il remplace un bulletin antérieur de la même personne.',
  'about.link': 'Le vote par lien',
  'about.linkText':
    'Dans bien des scrutins, vous ouvrez un lien personnel ou vous vous connectez, sans comparer de codes. Vous recevez un e-mail pour chaque bulletin, et pouvez souvent voter à nouveau jusqu’à la clôture. Seul votre dernier bulletin compte. Les gardiens peuvent être des personnes qui gardent leur clé sur leur propre ordinateur.',
  'byLink.intended':
    'Si vous vérifiez votre bulletin sur un second appareil honnête et lisez les e-mails à son sujet, et que votre messagerie et le registre sont honnêtes.',
  'byLink.eligible':
    'Si la liste électorale est juste, le registre honnête et les liens restés secrets. Un registre malhonnête pourrait remplacer votre bulletin : votre numéro de suivi l’indique alors, cherchez-le donc après la clôture.',
  'byLink.secret':
    'Si votre appareil, le code qu’il reçoit, la page des gardiens et le registre sont honnêtes, et que moins de gardiens qu’un quorum trichent. La façon dont un bulletin en remplace un autre est propre à Tabella, et n’a pas de preuve publiée.',
  'byLink.available':
    'Le vote a besoin du serveur et du registre. Le dépouillement demande aussi un quorum de gardiens.',
} satisfies typeof en;
