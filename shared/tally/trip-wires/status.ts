import * as z from 'zod';
import type { BoardState } from '../../board/state.ts';
import { MixerId } from '../../election/manifest.ts';
import { Count, Id } from '../../schema.ts';
import { awaitedParties } from './state.ts';

const Mixers = z.array(MixerId);

/** What the board has settled about a small list. */
export const ListDecision = z.enum(['consented', 'withheld']).nullable();

export const OnionStatus = z.object({
  keyed: Mixers,
  drilled: Mixers,
  /** Those without whom the election cannot go on at this moment. */
  awaited: Mixers,
  overdue: Mixers,
  lists: z.array(
    z.object({
      style: Id,
      unit: Id.nullable(),
      ballots: Count,
      small: z.boolean(),
      decision: ListDecision,
      tripWiresBy: Mixers,
      stages: z.array(z.object({ author: MixerId, kept: Count, failed: Count, repeated: Count })),
    }),
  ),
  revealed: Mixers,
  released: Mixers,
  /** Why the count stopped. With `raisedBy`, it is that party's word, which the verifier judges. */
  failure: z.object({ accused: MixerId, reason: z.string(), raisedBy: MixerId.nullable() }).nullable(),
});
export type OnionStatus = z.infer<typeof OnionStatus>;

export function onionStatusOf(state: BoardState): OnionStatus | null {
  if (!state.onions) return null;
  const { auditors, guardians, drilled, overdue, lists = [], reveals, releases, fault, alarm } = state.onions;
  const shown = fault && { accused: fault.party, reason: fault.message, raisedBy: null };
  const raised = alarm && { accused: alarm.accused, reason: alarm.reason, raisedBy: alarm.author };
  return {
    keyed: [...auditors.keys(), ...guardians.keys()],
    drilled: [...drilled],
    awaited: awaitedParties(state),
    overdue: [...overdue.keys()],
    lists: lists.map(({ style, unit, ballots, small, decision, tripWires, stages }) => ({
      style,
      unit,
      ballots: ballots.length,
      small,
      decision: decision ?? null,
      tripWiresBy: [...tripWires.keys()],
      stages: stages.map(({ author, count, failed, repeated }) => ({ author, kept: count, failed, repeated })),
    })),
    revealed: [...reveals.keys()],
    released: [...releases.keys()],
    failure: shown ?? raised ?? null,
  };
}
