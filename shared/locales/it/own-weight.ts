export default {
  weight: 'Il suo voto ha un peso di *{{weight}}*.',
  rounded: 'Il suo voto ha un peso di *{{weight}}*, arrotondato alla classe più vicina di questa votazione.',
  both: 'Questo quesito richiede la maggioranza sia per peso sia per teste.',
  heads: 'Qui ogni persona ha un voto, qualunque sia il suo peso.',
  someByHeads: 'Per alcuni oggetti ogni persona ha invece un solo voto.',
  exact: {
    title: 'Il risultato può rivelare come ha votato',
    text: 'Gli organizzatori hanno scelto di pubblicare i totali esatti. Se poche altre persone votano con il suo stesso peso, chi conosce i pesi potrebbe ricavare il suo voto da quei totali.',
  },
};
