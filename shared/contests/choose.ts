/** Choose up to k, and approval, which is the same with no limit. */
import * as z from 'zod';
import { mostVotes, Outcome } from '../count/outcome.ts';
import { at, compareText, firstRepeated, range } from '../lists.ts';
import { isRefusal, refuse } from '../refusal.ts';
import { Count, Id } from '../schema.ts';
import { checkAtMost, checkIds, checkOptions, complain } from './checks.ts';
import { blanks, Candidate, contestBasics, MAX_OPTIONS_PER_FIELD, named, Seats, Turnout } from './kind.ts';
import type { ContestKind, Counter, Marks, Option } from './kind.ts';
import { draw, positionsOf } from './picks.ts';
import { checkWriteIn, tidyWriteIn, WRITE_IN_PREFIX, WriteInGroup, writeInKey, WriteIns } from './write-ins.ts';

const common = {
  ...contestBasics,
  seats: Seats.default(1),
  candidates: z.array(Candidate).max(MAX_OPTIONS_PER_FIELD),
  /** How many names a voter may write in. */
  writeIns: z.int().min(0).max(10).default(0),
};

const ChooseShape = z.strictObject({
  ...common,
  kind: z.literal('choose'),
  /** How many a voter may choose; as many as there are seats, unless given. */
  choices: Seats.optional(),
});
export type Choose = z.infer<typeof ChooseShape>;

const ApprovalShape = z.strictObject({ ...common, kind: z.literal('approval') });
export type Approval = z.infer<typeof ApprovalShape>;

/** The most that a voter may choose, write-ins included. */
export function mostChoices(contest: Choose | Approval): number {
  return contest.kind === 'choose' ? (contest.choices ?? contest.seats) : contest.candidates.length + contest.writeIns;
}

function check(contest: Choose | Approval, context: z.RefinementCtx): void {
  const { candidates, seats, writeIns } = contest;
  const offered = candidates.length + writeIns;
  checkIds(context, ['candidates'], candidates);
  candidates.forEach(({ id }, index) => {
    if (!id.startsWith(WRITE_IN_PREFIX)) return;
    complain(context, ['candidates', index, 'id'], `Ids that begin with "${WRITE_IN_PREFIX}" are kept for write-ins`);
  });
  checkAtMost(context, 'seats', seats, offered);
  if (contest.kind === 'choose') checkAtMost(context, 'choices', contest.choices ?? 0, offered);
  if (writeIns > mostChoices(contest)) {
    complain(context, ['writeIns'], `There are more write-ins (${writeIns}) than choices (${mostChoices(contest)})`);
  }
  checkOptions(context, 'candidates', offered + mostChoices(contest), 'list fewer candidates');
}

export const Choose = ChooseShape.superRefine(check);
export const Approval = ApprovalShape.superRefine(check);

export interface ChooseChoice {
  readonly kind: 'choose' | 'approval';
  readonly candidates: readonly string[];
  /** The names written in; none may be empty. */
  readonly writeIns?: readonly string[];
}

export const ChooseResult = z.strictObject({
  ...Outcome.shape,
  kind: z.enum(['choose', 'approval']),
  turnout: Turnout,
  /** The contest's candidates in their order, then the groups of write-ins that count for themselves. */
  votes: z.array(z.strictObject({ candidate: Id, votes: Count })),
  writeIns: z.array(WriteInGroup),
});
export type ChooseResult = z.infer<typeof ChooseResult>;

/** A text counts only if its option is chosen, and one that cannot be read takes nothing else with it. */
export function picksOf({ candidates, writeIns }: Choose | Approval, marks: Marks): { ids: string[]; texts: string[] } {
  const positions = at(marks.fields, 0);
  return {
    ids: positions.flatMap((position) => candidates[position]?.id ?? []),
    texts: range(writeIns)
      .filter((index) => positions.includes(candidates.length + index))
      .map((index) => tidyWriteIn(marks.writeIns[index] ?? ''))
      .filter((text) => text !== ''),
  };
}

function counter(contest: Choose | Approval): Counter<ChooseResult> {
  const listed = new Map(contest.candidates.map(({ id }) => [id, 0]));
  const writeIns = new WriteIns();
  // Kept whole, because a ruling may make two names on one ballot the same candidate, who then gets one vote.
  const withWriteIns: string[][] = [];
  return {
    add(marks) {
      const { ids, texts } = picksOf(contest, marks);
      if (texts.length > 0) withWriteIns.push([...ids, ...writeIns.add(texts)]);
      else for (const id of ids) listed.set(id, (listed.get(id) ?? 0) + 1);
    },
    addPaper(countsOf) {
      for (const [id, votes] of listed) listed.set(id, votes + at(countsOf(id), 0));
    },
    result(turnout, ties, rulings) {
      const groups = writeIns.resolve(rulings);
      const countsFor = new Map(groups.map((group) => [group.id, group.countsFor]));
      const totals = new Map(listed);
      for (const group of groups) if (group.countsFor === group.id) totals.set(group.id, 0);
      for (const ids of withWriteIns) {
        for (const id of new Set(ids.map((picked) => (listed.has(picked) ? picked : countsFor.get(picked))))) {
          if (id) totals.set(id, (totals.get(id) ?? 0) + 1);
        }
      }
      const votes = [...totals].map(([candidate, total]) => ({ candidate, votes: total }));
      return { kind: contest.kind, turnout, votes, writeIns: groups, ...mostVotes(votes, contest.seats, ties) };
    },
  };
}

const SIMULATED_WRITE_INS = ['Someone Else', 'someone else', 'Another Name', 'A Third Name'];

export const choose: ContestKind<Choose | Approval, ChooseChoice, ChooseResult> = {
  fields: (contest) => [
    {
      slots: mostChoices(contest),
      options: [
        ...contest.candidates.map(named),
        ...range(contest.writeIns, 1).map((number): Option => ({ type: 'write-in', number })),
        ...blanks(mostChoices(contest)),
      ],
    },
  ],
  marks(contest, choice) {
    const { candidates, writeIns } = contest;
    const chosen = positionsOf(candidates, choice.candidates);
    if (isRefusal(chosen)) return chosen;
    const texts: string[] = [];
    for (const text of (choice.writeIns ?? []).map(checkWriteIn)) {
      if (isRefusal(text)) return text;
      texts.push(text);
    }
    if (texts.length > writeIns) return refuse('invalid-ballot', `At most ${writeIns} can be written in.`);
    if (firstRepeated(texts.map(writeInKey))) return refuse('invalid-ballot', 'A name is written in twice.');
    const unused = mostChoices(contest) - chosen.length - texts.length;
    if (unused < 0) return refuse('invalid-ballot', `At most ${mostChoices(contest)} can be chosen.`);
    chosen.sort((left, right) => left - right);
    texts.sort(compareText);
    return {
      fields: [[...chosen, ...range(texts.length, candidates.length), ...range(unused, candidates.length + writeIns)]],
      writeIns: range(writeIns).map((index) => texts[index] ?? ''),
    };
  },
  blankChoice: ({ kind }) => ({ kind, candidates: [] }),
  randomChoice(contest, below) {
    const count = below(mostChoices(contest) + 1);
    const writeIns = draw(SIMULATED_WRITE_INS, count > 0 && contest.writeIns > 0 && below(4) === 0 ? 1 : 0, below);
    const candidates = draw(contest.candidates, count - writeIns.length, below).map(({ id }) => id);
    return { kind: contest.kind, candidates, writeIns };
  },
  rules: (contest) => (marks) => {
    const { ids, texts } = picksOf(contest, marks);
    return ids.length + texts.length > 0;
  },
  counter,
};
