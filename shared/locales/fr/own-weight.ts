export default {
  weight: 'Votre vote a un poids de *{{weight}}*.',
  rounded: 'Votre vote a un poids de *{{weight}}*, arrondi à la classe la plus proche de ce scrutin.',
  both: 'Cette question exige la majorité à la fois en poids et en nombre de personnes.',
  heads: 'Ici, chaque personne a une voix, quel que soit son poids.',
  someByHeads: 'Pour certains objets, chaque personne a une seule voix.',
  exact: {
    title: 'Le résultat peut révéler votre vote',
    text: 'Les organisateurs ont choisi de publier les totaux exacts. Si peu d’autres personnes votent avec le même poids que vous, quiconque connaît les poids peut parfois déduire votre vote de ces totaux.',
  },
};
