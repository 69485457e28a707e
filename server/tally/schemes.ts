import { tallyOf, type ByTally } from '@tabella/shared/format/schemes';
import type { TallyScheme } from './scheme.ts';
import { shuffleTally } from './shuffle/scheme.ts';
import { tripWireTally } from './trip-wires/scheme.ts';

const TALLIES: ByTally<TallyScheme> = {
  shuffle: shuffleTally,
  'trip-wires': tripWireTally,
};

/** Takes a definition or a manifest. */
export const tallySchemeOf = (terms: Parameters<typeof tallyOf>[0]): TallyScheme => TALLIES[tallyOf(terms)];
