/** A model-made translation. */
import type en from '../en/ballot.ts';

export default {
  yes: 'Ja',
  no: 'Nein',
  blank: 'Leer',
  'write-in': 'Anderer Name',
  list: 'Liste',
  'no-list': 'Keine Liste',
  candidates: 'Kandidierende',
  rank: 'Rang',
  vote: 'Stimme',
  point: 'Punkt',
  points: 'Punkte',
} satisfies typeof en;
