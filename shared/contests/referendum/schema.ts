/** A question that is answered Yes or No. */
import * as z from 'zod';
import { Share } from '../../count/exact.ts';
import { Count } from '../../schema.ts';
import { addIssue } from '../common/checks.ts';
import { QuestionOutcome } from '../common/counting.ts';
import { contestBasics, resultBasics, Total, Turnout } from '../common/schema.ts';
import { Basis } from '../common/voters.ts';

const Denominator = z.enum(['valid', 'valid-and-blank', 'cast', 'eligible']);

export const Referendum = z
  .strictObject({
    ...contestBasics,
    kind: z.literal('referendum'),
    /** Every majority needs more Yes than No. An absolute one also needs more than half of the denominator. */
    majority: z.enum(['simple', 'absolute', 'qualified']).default('simple'),
    denominator: Denominator.optional(),
    /** The share of the denominator that a qualified majority must reach. */
    threshold: Share.optional(),
    /** The share of the eligible voters who must cast a ballot, blank and invalid ones included. */
    quorum: Share.optional(),
    /** Where the roll has weights: as the majority is, unless given. */
    quorumBy: Basis.optional(),
  })
  .superRefine(({ majority, denominator, threshold }, context) => {
    if (majority === 'simple' && (denominator ?? 'valid') !== 'valid') {
      addIssue(
        context,
        ['denominator'],
        'A simple majority compares Yes with No only: make it "absolute" or "qualified"',
      );
    }
    if (majority !== 'simple' && denominator === undefined) {
      addIssue(context, ['denominator'], `Say what the majority is a share of: ${Denominator.options.join(', ')}`);
    }
    if (majority === 'qualified' && threshold === undefined) {
      addIssue(context, ['threshold'], 'A qualified majority needs a threshold, such as "2/3"');
    }
    if (majority !== 'qualified' && threshold !== undefined) {
      addIssue(context, ['threshold'], 'Only a qualified majority has a threshold');
    }
  });
export type Referendum = z.infer<typeof Referendum>;

export interface ReferendumChoice {
  readonly kind: 'referendum';
  readonly answer: 'yes' | 'no' | 'blank';
}

const votes = {
  yes: Total,
  no: Total,
  /** How many the majority is a share of. */
  denominator: Total,
  /** The fewest Yes votes, out of the valid ones, that carry the question. */
  yesNeeded: Total,
};

export const QuestionVotes = z.strictObject({ turnout: Turnout, ...votes });
export type QuestionVotes = z.infer<typeof QuestionVotes>;

export const Requirement = z.enum(['quorum-by-weight', 'quorum-by-heads', 'majority-by-weight', 'majority-by-heads']);
export type Requirement = z.infer<typeof Requirement>;

export const ReferendumResult = z.strictObject({
  kind: z.literal('referendum'),
  ...resultBasics,
  ...votes,
  /** The fewest ballots that meet the quorum by heads; 0 without one. */
  ballotsNeeded: Count,
  /** In an election with weights: the least weight that meets the quorum by weight; 0 without one. */
  weightNeeded: Total.optional(),
  /** The second count, of a question that needs both majorities. */
  byHeads: QuestionVotes.optional(),
  /** In an election with weights: all that the question needed and did not get. */
  unmet: z.array(Requirement).optional(),
  outcome: QuestionOutcome,
});
export type ReferendumResult = z.infer<typeof ReferendumResult>;
