/** Which rulings of the officials changed what a contest decides. It takes results alone, so a status can carry it. */
import * as z from 'zod';
import type { ContestResult } from '../contests/contest.ts';
import { ReferendumResult } from '../contests/referendum.ts';
import { sameMembers } from '../count/outcome.ts';
import type { Result } from '../election/result.ts';
import { at } from '../lists.ts';
import { Count, Id } from '../schema.ts';

const { outcome } = ReferendumResult.shape;

export const DecisiveRuling = z.object({
  /** Its place in the result's `rulings`, from 0. */
  ruling: Count,
  type: z.enum(['lot', 'merge-write-ins', 'assign-write-ins', 'reject-write-ins', 'paper']),
  contest: Id,
  /** Of a referendum. */
  outcome: z.object({ before: outcome, after: outcome }).nullable(),
  /** Candidates or groups of write-ins. Both are empty if only a tie or a list's vacant seats changed. */
  unseated: z.array(Id),
  seated: z.array(Id),
});
export type DecisiveRuling = z.infer<typeof DecisiveRuling>;

type Change = Pick<DecisiveRuling, 'outcome' | 'unseated' | 'seated'>;

function without(ids: readonly string[], others: readonly string[]): string[] {
  const left = new Set(others);
  return ids.filter((id) => !left.has(id));
}

const seatsOf = (result: ContestResult): string =>
  result.kind === 'list' ? result.lists.map(({ seats }) => seats).join() : '';

function changeBetween(before: ContestResult, after: ContestResult): Change | undefined {
  if (before.kind === 'referendum' || after.kind === 'referendum') {
    return 'outcome' in before && 'outcome' in after && before.outcome !== after.outcome
      ? { outcome: { before: before.outcome, after: after.outcome }, unseated: [], seated: [] }
      : undefined;
  }
  const same =
    sameMembers(before.winners, after.winners) &&
    sameMembers(before.tied, after.tied) &&
    seatsOf(before) === seatsOf(after);
  if (same) return undefined;
  return {
    outcome: null,
    unseated: without(before.winners, after.winners),
    seated: without(after.winners, before.winners),
  };
}

function standingOf(result: Result, id: string): ContestResult | undefined {
  const counted = result.contests.find(({ contest }) => contest === id);
  return counted?.combined ?? counted?.total;
}

/** Takes a board's state, in which each result adds one ruling to the one before. */
export function decisiveRulings(board: { earlierResults: readonly Result[]; result?: Result }): DecisiveRuling[] {
  const { earlierResults, result } = board;
  if (!result) return [];
  return result.rulings.flatMap(({ type, contest }, ruling) => {
    const before = standingOf(at(earlierResults, ruling), contest);
    const after = standingOf(earlierResults[ruling + 1] ?? result, contest);
    const change = before && after && changeBetween(before, after);
    return change ? [{ ruling, type, contest, ...change }] : [];
  });
}
