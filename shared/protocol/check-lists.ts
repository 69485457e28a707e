/** Which of the verifier's checks an election has. It stands apart, so that a page can list them without the cryptography. */
import { castingOf, tallyOf, type ByCasting, type ByTally, type CastingTerms } from '../format/schemes.ts';
import { CHECKS, type Check } from '../verify/report.ts';

const CASTINGS: ByCasting<readonly Check[]> = {
  'return-codes': ['ballot-proof', 'ballot-locks', 'ballot-confirmation'],
  link: ['ballot-proof', 'ballot-locks'],
  'cast-or-audit': [],
};
const TALLIES: ByTally<readonly Check[]> = {
  shuffle: ['ceremony', 'keys', 'shuffle', 'decryption'],
  'trip-wires': ['list-form', 'revealed-keys', 'trip-wires', 'explicit-mix', 'main-mix', 'alarm'],
};
const OF_SOME_SCHEME = [...Object.values(CASTINGS), ...Object.values(TALLIES)].flat();

/** In order. */
export function checksOf(manifest: CastingTerms): Check[] {
  const own = [...CASTINGS[castingOf(manifest)], ...TALLIES[tallyOf(manifest)]];
  return (Object.keys(CHECKS) as Check[]).filter((check) => own.includes(check) || !OF_SOME_SCHEME.includes(check));
}
