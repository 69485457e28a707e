/** A model-made translation. */
import type en from '../en/new-card.ts';

export default {
  title: 'Demander une nouvelle carte',
  how: 'Saisissez l’adresse e-mail que les organisateurs ont pour vous. Vous y recevrez un lien. Votre carte reste valable tant que vous n’avez pas ouvert ce lien et confirmé.',
  email: 'Votre adresse e-mail',
  mistyped: 'Saisissez une adresse comme nom@example.org.',
  ask: 'M’envoyer le lien',
  askedTitle: 'Consultez votre messagerie',
  asked:
    'Si cette adresse figure sur la liste électorale, un message est en route. Regardez aussi dans les indésirables. Si rien n’arrive d’ici une heure, adressez-vous aux organisateurs.',
  effect: 'Votre ancienne carte cessera définitivement de fonctionner, et une nouvelle vous sera envoyée par e-mail.',
  confirm: 'Remplacer ma carte',
  confirmedTitle: 'Votre nouvelle carte est en route',
  confirmed:
    'Elle arrive par e-mail, en général en quelques minutes. Ouvrez-la sur un autre appareil que celui avec lequel vous votez.',
  askAgain: 'Demander un nouveau lien',
  notOffered: 'Pour ce scrutin, seuls les organisateurs remplacent les cartes. Demandez-leur-en une nouvelle.',
  closed: 'Le vote est clos : il n’y a plus de nouvelles cartes.',
  hasVoted:
    'Votre carte a déjà servi à voter et ne peut donc pas être remplacée. Si vous n’avez pas voté vous-même, prévenez tout de suite les organisateurs.',
  stale: 'Ce lien est incomplet, trop ancien, ou concerne une carte précédente. Rien n’a changé.',
  'link.title': 'Demander un nouveau lien de vote',
  'link.how':
    'Saisissez l’adresse e-mail que les organisateurs ont pour vous. Vous y recevrez un message à confirmer. Votre ancien lien fonctionne jusque-là.',
  'link.ask': 'M’envoyer le message',
  'link.effect':
    'Votre ancien lien cessera définitivement de fonctionner, et un nouveau vous sera envoyé par e-mail. Si vous avez voté, ce vote compte tant que vous ne votez pas à nouveau.',
  'link.confirm': 'Remplacer mon lien',
  'link.confirmedTitle': 'Votre nouveau lien est en route',
  'link.confirmed': 'Il arrive par e-mail, en général en quelques minutes.',
  'link.askAgain': 'Redemander',
  'link.notOffered': 'Dans ce scrutin, seuls les organisateurs remplacent les liens. Demandez-leur-en un nouveau.',
  'link.closed': 'Le vote est clos : il n’y a plus de nouveaux liens.',
  'link.hasVoted':
    'Vous avez voté, et votre lien ne peut pas être remplacé ici. Si vous n’avez pas voté vous-même, prévenez tout de suite les organisateurs.',
  'link.stale': 'Cette demande est incomplète, trop ancienne ou déjà utilisée. Rien n’a changé.',
  tooMany: 'Il y a eu trop de demandes. Réessayez dans quelques minutes.',
  failed: 'La demande n’a pas abouti. Vous pouvez réessayer sans risque.',
} satisfies typeof en;
