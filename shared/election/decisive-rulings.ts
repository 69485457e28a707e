/** Which rulings of the officials changed what a contest decides. It takes results alone, so a status can carry it. */
import * as z from 'zod';
import { QuestionOutcome, type Decision } from '../contests/common/counting.ts';
import { decisionOf } from '../contests/counting.ts';
import { sameMembers } from '../count/outcome.ts';
import { at } from '../lists.ts';
import { Count, Id } from '../schema.ts';
import type { Result } from './result.ts';

export const DecisiveRuling = z.object({
  /** Its place in the result's `rulings`, from 0. */
  ruling: Count,
  type: z.enum(['lot', 'merge-write-ins', 'assign-write-ins', 'reject-write-ins', 'paper']),
  contest: Id,
  /** Of a referendum. */
  outcome: z.object({ before: QuestionOutcome, after: QuestionOutcome }).nullable(),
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

function changeBetween(before: Decision, after: Decision): Change | undefined {
  if (before.question && after.question && before.question !== after.question)
    return { outcome: { before: before.question, after: after.question }, unseated: [], seated: [] };
  const same =
    sameMembers(before.winners, after.winners) &&
    sameMembers(before.tied, after.tied) &&
    before.listSeats.join() === after.listSeats.join();
  if (same) return undefined;
  return {
    outcome: null,
    unseated: without(before.winners, after.winners),
    seated: without(after.winners, before.winners),
  };
}

function decisionIn(result: Result, id: string): Decision | undefined {
  const counted = result.contests.find(({ contest }) => contest === id);
  return counted && decisionOf(counted.combined ?? counted.total);
}

/** Takes a board's state, in which each result adds one ruling to the one before. */
export function decisiveRulings(board: { earlierResults: readonly Result[]; result?: Result }): DecisiveRuling[] {
  const { earlierResults, result } = board;
  if (!result) return [];
  return result.rulings.flatMap(({ type, contest }, ruling) => {
    const before = decisionIn(at(earlierResults, ruling), contest);
    const after = decisionIn(earlierResults[ruling + 1] ?? result, contest);
    const change = before && after && changeBetween(before, after);
    return change ? [{ ruling, type, contest, ...change }] : [];
  });
}
