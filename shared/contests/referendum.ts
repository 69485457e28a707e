import * as z from 'zod';
import { leastReaching, quotientOf, Share } from '../count/exact.ts';
import { at } from '../lists.ts';
import { refuse } from '../refusal.ts';
import { Count } from '../schema.ts';
import { complain } from './checks.ts';
import { blanks, contestBasics, Turnout, type ContestKind } from './kind.ts';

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
  })
  .superRefine(({ majority, denominator, threshold }, context) => {
    if (majority === 'simple' && (denominator ?? 'valid') !== 'valid') {
      complain(
        context,
        ['denominator'],
        'A simple majority compares Yes with No only: make it "absolute" or "qualified"',
      );
    }
    if (majority !== 'simple' && denominator === undefined) {
      complain(context, ['denominator'], `Say what the majority is a share of: ${Denominator.options.join(', ')}`);
    }
    if (majority === 'qualified' && threshold === undefined) {
      complain(context, ['threshold'], 'A qualified majority needs a threshold, such as "2/3"');
    }
    if (majority !== 'qualified' && threshold !== undefined) {
      complain(context, ['threshold'], 'Only a qualified majority has a threshold');
    }
  });
export type Referendum = z.infer<typeof Referendum>;

export interface ReferendumChoice {
  readonly kind: 'referendum';
  readonly answer: 'yes' | 'no' | 'blank';
}

export const ReferendumResult = z.strictObject({
  kind: z.literal('referendum'),
  turnout: Turnout,
  yes: Count,
  no: Count,
  /** How many the majority is a share of. */
  denominator: Count,
  /** The fewest Yes votes, out of the valid ones, that carry the question. */
  yesNeeded: Count,
  /** The fewest ballots that meet the quorum; 0 without one. */
  ballotsNeeded: Count,
  outcome: z.enum(['accepted', 'rejected', 'no-quorum']),
});
export type ReferendumResult = z.infer<typeof ReferendumResult>;

function decide(contest: Referendum, turnout: Turnout, yes: number): ReferendumResult {
  const { eligible, valid, blank, absent } = turnout;
  const [no, cast] = [valid - yes, eligible - absent];
  const denominator = { valid, 'valid-and-blank': valid + blank, cast, eligible }[contest.denominator ?? 'valid'];
  const yesNeeded = Math.max(
    quotientOf(valid, 2) + 1,
    contest.threshold === undefined ? quotientOf(denominator, 2) + 1 : leastReaching(contest.threshold, denominator),
  );
  const ballotsNeeded = contest.quorum === undefined ? 0 : leastReaching(contest.quorum, eligible);
  const outcome = cast < ballotsNeeded ? 'no-quorum' : yes >= yesNeeded ? 'accepted' : 'rejected';
  return { kind: 'referendum', turnout, yes, no, denominator, yesNeeded, ballotsNeeded, outcome };
}

const ANSWERS = ['yes', 'no', 'blank'] as const;

export const referendum: ContestKind<Referendum, ReferendumChoice, ReferendumResult> = {
  fields: () => [{ slots: 1, options: [{ type: 'answer', id: 'yes' }, { type: 'answer', id: 'no' }, ...blanks(1)] }],
  marks: (_contest, { answer }) =>
    ANSWERS.includes(answer)
      ? { fields: [[ANSWERS.indexOf(answer)]], writeIns: [] }
      : refuse('invalid-ballot', 'The answer must be Yes, No or blank.'),
  blankChoice: () => ({ kind: 'referendum', answer: 'blank' }),
  randomChoice: (_contest, below) => ({ kind: 'referendum', answer: at(ANSWERS, below(ANSWERS.length)) }),
  counter(contest) {
    let yes = 0;
    return {
      add({ fields }) {
        if (fields[0]?.[0] === 0) yes++;
      },
      addPaper(countsOf) {
        yes += at(countsOf('yes'), 0);
      },
      result: (turnout) => decide(contest, turnout, yes),
    };
  },
};
