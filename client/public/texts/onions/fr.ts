export const onions = {
  'entry.guardian-key': '{{author}} a publié la clé de sa couche.',
  'entry.auditor-keys': '{{author}} a publié ses clés et s’est engagé sur ses leurres.',
  'entry.backup-drill': '{{author}} a attesté que la sauvegarde de ses clés s’ouvre.',
  'entry.cast': 'Un bulletin chiffré a été déposé.',
  'entry.trip-wires': '{{author}} a ajouté des leurres au lot {{list}}.',
  'entry.mix': '{{author}} a retiré sa couche du lot {{list}} et l’a mélangé.',
  'entry.reveal': '{{author}} a dévoilé ses leurres et son propre mélange.',
  'entry.release': '{{author}} n’a trouvé aucune faute et a libéré sa clé des votes.',
  'entry.alarm': '{{author}} a accusé {{subject}}, ce qui a arrêté le dépouillement.',
  'entry.overdue': 'Le dépouillement attend {{subject}} depuis trop longtemps.',
  'verify.layers': 'Suivi des leurres à travers le mélange, et nouveau décompte…',
  'check.list-form': 'Aucun lot n’a grandi, et chacun est trié et justifié',
  'check.revealed-keys': 'Chaque auditeur a dévoilé les clés qu’il avait annoncées',
  'check.trip-wires': 'Chaque auditeur a ajouté exactement ses leurres, et aucun vote',
  'check.explicit-mix': 'Le mélange de chaque auditeur donne le même résultat quand on le refait',
  'check.main-mix': 'Chaque leurre a traversé chaque gardien',
  'check.alarm': 'Personne n’a arrêté le dépouillement sans motif',
  'role.auditor': 'Contrôle le mélange avec des leurres',
  'role.layer': 'Détient la clé d’une couche',
  'onions.trust':
    'Les bulletins sont chiffrés pour résister aux ordinateurs quantiques. Gardiens : {{guardians}}. Auditeurs : {{auditors}}. Les votes restent secrets si un de chaque est honnête, et une fraude au dépouillement est très probablement détectée si un auditeur l’est. Il n’y a de résultat que si tous participent.',
  'step.auditors': 'Chaque auditeur a signé le même point de contrôle',
  'auditors.few':
    'Signatures des auditeurs pour l’instant : {{found}} sur {{quorum}}. Regardez de nouveau dans un instant.',
  'verdict.absentCast':
    'Vérifiez chaque caractère, et qu’il s’agit du bon scrutin. Un bulletin n’apparaît qu’une fois déposé. Celui pour lequel vous avez plutôt choisi « Contrôler ce bulletin » n’est jamais déposé : cherchez le numéro de suivi de votre reçu. Si celui-ci manque, gardez le reçu et prévenez le bureau électoral.',
  'card.startOnion':
    'Il ouvre votre bulletin. Faites vos choix et relisez-les. L’écran affiche ensuite un numéro de suivi.',
  'card.audit': 'Contrôlez, si vous le voulez',
  'card.auditText':
    'Avant de le déposer, vous pouvez contrôler le bulletin sur un second appareil, autant de fois que vous voulez. Il doit afficher le même numéro de suivi, vos choix, l’empreinte ci-dessous et ce numéro de carte.',
  'card.cast': 'Déposez, puis retrouvez-le',
  'card.castText':
    'Votre vote est déposé quand vous recevez un reçu. Retrouvez son numéro de suivi au tableau, depuis le second appareil.',
  'card.once': 'Cette carte ne vote qu’une fois. Ne montrez son code de départ à personne.',
  'verify.cards': 'Vérification des clés, des cartes et des bulletins…',
  'verify.risks': 'Ce que les leurres n’excluent pas, si un auditeur est honnête',
  'verify.manyTripWires':
    'Suivre tous ses leurres peut prendre longtemps ici. La commande « tabella verify » est bien plus rapide.',
  'about.onions': 'Les scrutins qui résistent aux ordinateurs quantiques',
  'about.onionsText':
    'Un tel scrutin l’indique sur sa page et fonctionne autrement. Votre bulletin est enveloppé d’une couche par gardien et par auditeur, et votre carte ne porte aucun code à comparer.',
  'onions.counted':
    'Très probablement, si un auditeur est honnête. Les auditeurs cachent des leurres parmi les bulletins, et un gardien qui en touche un est désigné avant l’ouverture de tout vote. Chaque résultat indique le risque restant.',
  'onions.intended':
    'Si vous contrôlez parfois un bulletin sur un second appareil honnête avant d’en déposer un, y cherchez votre numéro de suivi, et qu’un auditeur est honnête.',
  'onions.secret':
    'Si votre appareil, le serveur qui lui envoie son code, le registre, un gardien et un auditeur sont honnêtes. Le dernier auditeur voit le résultat en premier.',
  'onions.available': 'Seulement si le serveur et tous les gardiens et auditeurs sont honnêtes et participent.',
};
