/** A result is one string in the server, the verifier and the browser, so no definition may let it grow beyond that. */
import { candidatesOf, writeInCount, type Contest } from '../contests/contest.ts';
import { LISTED_WRITE_INS } from '../contests/listed-write-ins.ts';
import { sum } from '../count/exact.ts';
import type { Terms } from '../election/definition.ts';

export const MAX_RESULT_BYTES = 64_000_000;

/** In JSON, with punctuation, for fewer than 100 million voters. A write-in has its id thrice, and its text escaped. */
const BYTES = { count: 9, decimal: 17, writeIn: 450, turnoutAndKeys: 600 };

/** An upper bound for one count of the contest, whatever the ballots. */
function countBytes(contest: Contest, extraWriteIns: number): number {
  const named = [...candidatesOf(contest), ...(contest.kind === 'list' ? contest.lists : [])];
  const [size, id] = [named.length, 5 + Math.max(0, ...named.map((each) => each.id.length))];
  const table = size * (size * BYTES.count + 3);
  const own = (): number => {
    switch (contest.kind) {
      case 'referendum':
        return 0;
      case 'choose':
      case 'approval':
        return writeInCount(contest) > 0 ? (contest.seats + extraWriteIns) * BYTES.writeIn : 0;
      case 'list':
        return contest.lists.length * 120 + (contest.seats + contest.lists.length) * (id + 80);
      case 'ranked':
        return contest.method === 'schulze' ? 2 * table : (size + 1) * (2 * size * BYTES.decimal + 160);
      case 'score':
      case 'star':
        return size * (40 + (contest.maxScore + 1) * BYTES.count) + (contest.kind === 'star' ? table : 0);
      case 'majority-judgment':
        return size * (120 + contest.grades.length * BYTES.count);
    }
  };
  // An id stands in its own row, in an order or a stage, and among the winners or the tied.
  return BYTES.turnoutAndKeys + size * (3 * id + 30) + own();
}

type Sized = Pick<Terms, 'contests' | 'units' | 'reportByUnit'>;

/** The total is there twice, with and without paper, and lists groups that were ruled on too. */
const totalBytes = ({ contests }: Sized): number =>
  sum(contests.map((contest) => 2 * countBytes(contest, 2 * LISTED_WRITE_INS.total)));
const unitBytes = ({ contests }: Sized): number =>
  sum(contests.map((contest) => countBytes(contest, LISTED_WRITE_INS.unit)));

/** The most that a result can take, apart from what officials enter as rulings. */
export function resultBytesBound(terms: Sized): number {
  return totalBytes(terms) + (terms.reportByUnit ? terms.units.length * unitBytes(terms) : 0);
}

/** What to change, if some ballots could give a result that is too large. */
export function resultSizeProblem(terms: Sized): string | undefined {
  if (resultBytesBound(terms) <= MAX_RESULT_BYTES) return undefined;
  const units = Math.floor((MAX_RESULT_BYTES - totalBytes(terms)) / unitBytes(terms));
  return units < 2
    ? 'The result could be too large to publish. List fewer candidates, or hold some contests as another election.'
    : `With ${terms.units.length} reporting units, the result could be too large to publish. These contests allow ${units}. Use fewer units, or turn results by unit off.`;
}
