/** The fixed words on ballots, which cards and exports use too. */
export default {
  yes: 'Yes',
  no: 'No',
  blank: 'Blank',
  'write-in': 'Write-in',
  list: 'List',
  'no-list': 'No list',
  candidates: 'Candidates',
  rank: 'Rank',
  vote: 'vote',
  point: 'point',
  points: 'points',
};
