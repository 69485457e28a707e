/** What a result of version 1 holds: the count of each kind of contest, and the officials' rulings. */
import * as z from 'zod';
import { Count, Id, plainText } from '../schema.ts';

const Total = z.int().min(0);
const Decimal = z.string().regex(/^(0|[1-9]\d{0,15})(\.\d{5})?$/, 'Expected a decimal number');
const Table = z.array(z.array(Count));
const Votes = z.strictObject({ candidate: Id, votes: Count });

const turnout = z.strictObject({ eligible: Count, valid: Count, blank: Count, invalid: Count, absent: Count });
const outcome = {
  winners: z.array(Id),
  tied: z.array(Id),
  tiedFor: z.enum(['seat', 'list-seat', 'run-off', 'surplus', 'exclusion']).nullable(),
  lots: z.array(z.array(Id)),
};

const referendum = z.strictObject({
  kind: z.literal('referendum'),
  turnout,
  yes: Count,
  no: Count,
  denominator: Count,
  yesNeeded: Count,
  ballotsNeeded: Count,
  outcome: z.enum(['accepted', 'rejected', 'no-quorum']),
});

const choose = z.strictObject({
  ...outcome,
  kind: z.enum(['choose', 'approval']),
  turnout,
  votes: z.array(Votes),
  writeIns: z.array(
    z.strictObject({
      id: Id,
      text: z.string(),
      ballots: Count,
      status: z.enum(['open', 'accepted', 'merged', 'assigned', 'rejected']),
      countsFor: Id.nullable(),
    }),
  ),
});

const list = z.strictObject({
  ...outcome,
  kind: z.literal('list'),
  turnout,
  lists: z.array(
    z.strictObject({
      list: Id,
      ballots: Count,
      unusedLines: Total,
      votes: Total,
      reachedThreshold: z.boolean(),
      seats: Count,
      vacant: Count,
      candidates: z.array(z.strictObject({ candidate: Id, votes: Total })),
    }),
  ),
  emptyLines: Total,
  votesNeeded: Total,
  allocation: z.array(
    z.strictObject({ list: Id, seats: Count, by: z.enum(['quota', 'quotient', 'remainder']), value: Decimal }),
  ),
});

const ranked = z.strictObject({
  ...outcome,
  method: z.enum(['irv', 'stv-scottish', 'schulze']),
  quota: Count.nullable(),
  stages: z.array(
    z.strictObject({
      action: z.enum(['first-preferences', 'surplus', 'exclusion']),
      from: z.array(Id),
      received: z.array(Decimal),
      votes: z.array(Decimal),
      nonTransferable: Decimal,
      roundingLoss: Decimal,
      elected: z.array(Id),
    }),
  ),
  pairwise: Table.nullable(),
  paths: Table.nullable(),
  order: z.array(z.array(Id)).nullable(),
  kind: z.literal('ranked'),
  turnout,
});

const score = z.strictObject({
  ...outcome,
  kind: z.enum(['score', 'star']),
  turnout,
  candidates: z.array(z.strictObject({ candidate: Id, total: Total, scores: z.array(Count), blank: Count })),
  pairwise: Table.nullable(),
  runOff: z.strictObject({ finalists: z.array(Votes).length(2), noPreference: Count }).nullable(),
});

const majorityJudgment = z.strictObject({
  ...outcome,
  kind: z.literal('majority-judgment'),
  turnout,
  candidates: z.array(
    z.strictObject({ candidate: Id, grades: z.array(Count), blank: Count, majorityGrade: Id.nullable() }),
  ),
  order: z.array(z.array(Id)),
});

export const ContestResult1 = z.discriminatedUnion('kind', [referendum, choose, list, ranked, score, majorityJudgment]);

const Ids = z.array(Id).max(100_000);

export const Ruling1 = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('lot'), contest: Id, order: Ids.min(2) }),
  z.strictObject({ type: z.literal('merge-write-ins'), contest: Id, groups: Ids.min(1) }),
  z.strictObject({ type: z.literal('assign-write-ins'), contest: Id, groups: Ids.min(1), candidate: Id }),
  z.strictObject({ type: z.literal('reject-write-ins'), contest: Id, groups: Ids.min(1) }),
  z.strictObject({
    type: z.literal('paper'),
    contest: Id,
    source: plainText(100),
    withoutCard: Count,
    valid: Count,
    blank: Count,
    invalid: Count,
    totals: z.array(z.strictObject({ id: Id, counts: z.array(Count).max(101) })).max(2000),
  }),
]);
