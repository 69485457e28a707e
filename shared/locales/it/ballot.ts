/** A model-made translation. */
import type en from '../en/ballot.ts';

export default {
  yes: 'Sì',
  no: 'No',
  blank: 'In bianco',
  'write-in': 'Altro nome',
  list: 'Lista',
  'no-list': 'Nessuna lista',
  candidates: 'Candidature',
  rank: 'Posizione',
  vote: 'voto',
  point: 'punto',
  points: 'punti',
} satisfies typeof en;
