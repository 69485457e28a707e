export default {
  banner: {
    own: 'Votre propre bulletin',
    held: 'Bulletin de {{name}}, par procuration',
    position: '{{number}} sur {{total}}',
    all: 'Tous vos bulletins',
  },
  list: {
    title: 'Vos bulletins',
    lead: 'Vous avez votre propre bulletin, et un pour chaque membre dont vous avez la procuration. Chacun est déposé séparément.',
    none: 'Vous n’avez aucune procuration pour le moment.',
    cast: 'Déposé',
    uncast: 'Non déposé',
    open: 'Ouvrir',
    vote: 'Voter',
    unavailable:
      'Ce bulletin ne peut pas être ouvert d’ici. Utilisez l’e-mail ou la lettre qui le concerne, ou demandez aux organisateurs de le remplacer.',
    changed: 'Ce bulletin vient d’être retiré ou remplacé. Voici vos bulletins à présent.',
  },
  next: {
    left_one: 'Il vous reste {{count}} bulletin à déposer',
    left_other: 'Il vous reste {{count}} bulletins à déposer',
    own: 'Suivant : votre propre bulletin',
    held: 'Suivant : voter au nom de {{name}}',
    done: 'Tous vos bulletins sont déposés.',
    alone: 'Votre propre lien ou votre propre lettre mène à tous vos bulletins.',
  },
  code: {
    title: 'Recevoir une procuration',
    lead: 'Donnez ce code au membre qui veut que vous votiez en son nom.',
    label: 'Votre code de procuration',
    how: 'Ce membre ouvre son propre bulletin, choisit « Donner procuration » et y saisit le code. Son bulletin apparaît alors parmi les vôtres. Le code lui montre votre nom et n’ouvre pas votre bulletin.',
    cap_one: 'Vous pouvez recevoir la procuration de {{count}} membre.',
    cap_other: 'Vous pouvez recevoir la procuration de {{count}} membres au plus.',
  },
  name: {
    title: 'Donner procuration',
    lead: 'Un autre membre peut voter à votre place. Demandez-lui son code de procuration : il le trouve sur son propre bulletin, sous « Recevoir une procuration ».',
    label: 'Son code de procuration',
    organisers:
      'Si vous ne pouvez pas obtenir ce code, les organisateurs peuvent enregistrer la procuration pour vous.',
    continue: 'Continuer',
    confirmTitle: 'Laisser {{name}} voter en votre nom ?',
    effect:
      '{{name}} reçoit votre bulletin et décide de son contenu. Vous ne verrez pas ce vote et ne pourrez plus voter vous-même.',
    backUntilClose: 'Vous recevez un e-mail avec un lien qui permet de retirer la procuration jusqu’à la clôture.',
    backUntilVote:
      'Vous recevez un e-mail avec un lien qui permet de retirer la procuration tant qu’elle n’a pas servi à voter.',
    backByOrganisers: 'Pour retirer la procuration, adressez-vous aux organisateurs avant qu’elle ait servi à voter.',
    confirm: 'Oui, donner procuration',
    cancel: 'Non, je vote moi-même',
    doneTitle: '{{name}} a votre procuration',
    done: 'Votre vote n’est *pas* déposé tant que cette personne ne l’a pas fait. Prévenez-la : votre bulletin figure maintenant parmi les siens.',
  },
  obstacle: {
    'unknown-code': 'Personne n’a ce code dans ce scrutin. Redemandez-le.',
    self: 'C’est votre propre code. Saisissez celui du membre qui doit voter en votre nom.',
    unavailable:
      'Ce membre ne peut pas recevoir votre procuration. Il en a peut-être déjà le maximum permis, ou ne vote plus lui-même en ligne. Choisissez quelqu’un d’autre.',
    'is-proxy': 'Vous avez reçu une procuration et ne pouvez donc pas en donner.',
    voted: 'Un vote a déjà été déposé en votre nom : vous ne pouvez plus donner procuration.',
    'too-often':
      'Votre bulletin a déjà été remplacé plusieurs fois. Demandez aux organisateurs d’enregistrer la procuration.',
    busy: 'Votre inscription ne peut pas être modifiée pour le moment. Rien n’a changé. Adressez-vous aux organisateurs.',
  },
  failed:
    'Il n’y a pas eu de réponse. Réessayez : le faire deux fois est sans risque. Si cela continue, prévenez les organisateurs.',
  underWayTitle: 'Votre demande est en cours',
  underWay: 'Elle est arrivée, mais n’est pas encore exécutée. Si cela dure, prévenez les organisateurs.',
  lookAgain: 'Vérifier de nouveau',
  back: {
    title: '{{name}} vote en votre nom',
    for: 'Il s’agit du bulletin de {{name}}.',
    notVoted:
      'Votre procuration n’a pas encore servi à voter. Si vous la retirez, elle ne le pourra plus, et vous votez vous-même.',
    voted: 'Votre procuration a servi à voter. Ce vote compte, sauf si vous la retirez et votez vous-même.',
    slow: 'Les organisateurs devront alors vous envoyer de quoi voter, ce qui peut prendre plusieurs jours.',
    confirm: 'Retirer la procuration',
    keep: 'Pour maintenir la procuration, fermez simplement cette page.',
    doneTitle: 'Vous avez retiré la procuration',
    stillCounts: 'Le vote déposé en votre nom compte jusqu’à ce que vous votiez de nouveau.',
    email:
      'Pendant le scrutin, un nouvel e-mail vous indique comment voter. Un ancien lien ou une ancienne carte ne fonctionne pas.',
    'sign-on': 'Connectez-vous pour voter.',
    organisers: 'Demandez aux organisateurs de vous envoyer de quoi voter.',
    refusedTitle: 'La procuration ne peut pas être retirée ici',
    final:
      'Votre procuration a servi à voter, et ce vote est définitif. Si vous ne l’avez pas donnée, prévenez tout de suite les organisateurs.',
    outdated:
      'Ce lien est incomplet ou périmé. Utilisez le dernier e-mail concernant votre procuration, ou adressez-vous aux organisateurs.',
  },
};
