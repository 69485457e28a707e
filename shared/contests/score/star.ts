import { groupsOfEquals, type Outcome, type Ties } from '../../count/outcome.ts';
import { at } from '../../lists.ts';
import type { StarRunOff } from './schema.ts';

export interface Scored {
  readonly candidate: string;
  readonly total: number;
  /** How many ballots gave each score, from 0 up. */
  readonly scores: readonly number[];
}

/** `preferring(one, other)` says how many ballots score `one` above `other`. */
type Preferring = (one: Scored, other: Scored) => number;

const topScores = ({ scores }: Scored): number => at(scores, scores.length - 1);
const idsOf = (groups: readonly Scored[][]): string[][] => groups.map((group) => group.map((row) => row.candidate));

/** Equal totals are told apart by head-to-head wins among themselves, then by the number of top scores. */
function scoringOrder(rows: readonly Scored[], preferring: Preferring): Scored[][] {
  return groupsOfEquals(rows, (left, right) => right.total - left.total).flatMap((equals) => {
    const wins = (one: Scored): number =>
      equals.filter((other) => preferring(one, other) > preferring(other, one)).length;
    return groupsOfEquals(equals, (left, right) => wins(right) - wins(left) || topScores(right) - topScores(left));
  });
}

/** Score, then automatic run-off. An even run-off goes to the higher total, then to the most top scores. */
export function star(
  rows: readonly Scored[],
  pairwise: readonly (readonly number[])[],
  ballots: number,
  ties: Ties,
): Outcome & { runOff: StarRunOff | null } {
  const preferring: Preferring = (one, other) => at(at(pairwise, rows.indexOf(one)), rows.indexOf(other));
  const supported = rows.filter((row) => row.total > 0);
  if (supported.length < 2) return { ...ties.outcome(supported.map((row) => row.candidate)), runOff: null };

  const advancing = ties.take(idsOf(scoringOrder(supported, preferring)), 2, 'run-off');
  const [one, other] = rows.filter((row) => advancing.includes(row.candidate));
  if (!one || !other) return { ...ties.outcome([]), runOff: null };

  const votes = (row: Scored): number => preferring(row, row === one ? other : one);
  const order = groupsOfEquals(
    [one, other],
    (left, right) => votes(right) - votes(left) || right.total - left.total || topScores(right) - topScores(left),
  );
  return {
    ...ties.outcome(ties.take(idsOf(order), 1, 'seat')),
    runOff: {
      finalists: [one, other].map((row) => ({ candidate: row.candidate, votes: votes(row) })),
      noPreference: ballots - votes(one) - votes(other),
    },
  };
}
