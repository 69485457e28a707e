/** Voters can write in any number of names. All are counted, but a result of version 2 lists only the strongest. */
import * as z from 'zod';
import { sum } from '../count/exact.ts';
import { Count } from '../schema.ts';
import type { ContestResult } from './contest.ts';
import { Total } from './kind.ts';

/** How many groups are listed beyond one for each seat. They are part of the format. */
export const LISTED_WRITE_INS = { total: 100, unit: 10 } as const;

export const UnlistedWriteIns = z.strictObject({
  groups: Count,
  /** The sum of those groups' `ballots`. */
  ballots: Total,
  /** How many of the groups have no ruling, and how many are tied along with those in `tied`. */
  open: Count,
  tied: Count,
});
export type UnlistedWriteIns = z.infer<typeof UnlistedWriteIns>;

type Abridged = ContestResult & { unlisted?: UnlistedWriteIns };

export const unlistedIn = ({ unlisted }: Abridged): UnlistedWriteIns =>
  unlisted ?? { groups: 0, ballots: 0, open: 0, tied: 0 };

/** Keeps every winner and the strongest losers, so that the outcome and the margin can be read from what is left. */
export function abridge(result: ContestResult, seats: number, extra: number): Abridged {
  if (!('writeIns' in result)) return result;
  const { writeIns, votes, tied } = result;
  const [written, winners] = [new Set(writeIns.map(({ id }) => id)), new Set(result.winners)];
  const strongest = votes
    .filter(({ candidate }) => written.has(candidate))
    .sort(
      (one, other) =>
        other.votes - one.votes || Number(winners.has(other.candidate)) - Number(winners.has(one.candidate)),
    );
  const kept = new Set(strongest.slice(0, seats + extra).map(({ candidate }) => candidate));
  const isListed = (id: string): boolean => !written.has(id) || kept.has(id);
  const ruled = writeIns.filter(({ id, countsFor }) => countsFor !== id && (countsFor === null || isListed(countsFor)));
  for (const { id } of ruled.slice(0, extra)) kept.add(id);

  const left = writeIns.filter(({ id }) => !kept.has(id));
  if (left.length === 0) return result;
  return {
    ...result,
    votes: votes.filter(({ candidate }) => isListed(candidate)),
    writeIns: writeIns.filter(({ id }) => kept.has(id)),
    tied: tied.filter(isListed),
    unlisted: {
      groups: left.length,
      ballots: sum(left.map(({ ballots }) => ballots)),
      open: left.filter(({ status }) => status === 'open').length,
      tied: tied.filter((id) => !isListed(id)).length,
    },
  };
}
