import { sum } from '../../count/exact.ts';
import type { Abridged } from '../common/unlisted-write-ins.ts';
import type { ChooseResult } from './schema.ts';

/** Keeps every winner and the strongest losers, so that the outcome and the margin can be read from what is left. */
export function abridgeWriteIns(result: ChooseResult, seats: number, extra: number): Abridged<ChooseResult> {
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
