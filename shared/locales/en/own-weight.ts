/** What the ballot tells a voter whose vote has a weight. */
export default {
  weight: 'Your vote has a weight of *{{weight}}*.',
  rounded: 'Your vote has a weight of *{{weight}}*, rounded to the nearest of this election’s classes.',
  both: 'This question needs a majority both by weight and by number of voters.',
  heads: 'Here every voter has one vote, whatever their weight.',
  someByHeads: 'Some contests give every voter one vote instead.',
  exact: {
    title: 'The result may reveal how you voted',
    text: 'The organisers chose to publish exact totals. If few others vote with the same weight as yours, anyone who knows the weights may be able to work out your vote from those totals.',
  },
};
