import * as z from 'zod';
import { Ties } from '../count/outcome.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { Approval, choose, Choose, ChooseResult, type ChooseChoice } from './choose.ts';
import type { Candidate, ContestKind, CountInput, Field, Marks } from './kind.ts';
import { list, List, ListResult, type ListChoice } from './list.ts';
import {
  majorityJudgment,
  MajorityJudgment,
  MajorityJudgmentResult,
  type MajorityJudgmentChoice,
} from './majority-judgment.ts';
import { countsIn, paperBallots } from './paper.ts';
import { ranked, Ranked, RankedResult, type RankedChoice } from './ranked.ts';
import { referendum, Referendum, ReferendumResult, type ReferendumChoice } from './referendum.ts';
import { score, Score, ScoreResult, Star, type ScoreChoice } from './score.ts';

export { checkRuling } from './rulings.ts';
export { MAX_WRITE_IN_BYTES } from './write-ins.ts';

export const Contest = z.discriminatedUnion('kind', [
  Referendum,
  Choose,
  Approval,
  List,
  Ranked,
  Score,
  Star,
  MajorityJudgment,
]);
export type Contest = z.infer<typeof Contest>;

/** What a voter picked in one contest, in that contest's own terms. */
export type Choice = ReferendumChoice | ChooseChoice | ListChoice | RankedChoice | ScoreChoice | MajorityJudgmentChoice;

export const ContestResult = z.discriminatedUnion('kind', [
  ReferendumResult,
  ChooseResult,
  ListResult,
  RankedResult,
  ScoreResult,
  MajorityJudgmentResult,
]);
export type ContestResult = z.infer<typeof ContestResult>;

const KINDS: Record<Contest['kind'], ContestKind<Contest, Choice, ContestResult>> = {
  referendum,
  choose,
  approval: choose,
  list,
  ranked,
  score,
  star: score,
  'majority-judgment': majorityJudgment,
};

export function fieldsOf(contest: Contest): Field[] {
  return KINDS[contest.kind].fields(contest);
}

/** All the contest's candidates, in their order. */
export function candidatesOf(contest: Contest): readonly Candidate[] {
  if (contest.kind === 'referendum') return [];
  return contest.kind === 'list' ? contest.lists.flatMap(({ candidates }) => candidates) : contest.candidates;
}

/** How many texts a ballot carries for this contest, whether or not they are used. */
export function writeInCount(contest: Contest): number {
  return 'writeIns' in contest ? contest.writeIns : 0;
}

export function marksOf(contest: Contest, choice: Choice): Marks | Refusal {
  if (choice.kind !== contest.kind) return refuse('invalid-ballot', `The choice is not for contest "${contest.id}".`);
  return KINDS[contest.kind].marks(contest, choice);
}

export function blankChoice(contest: Contest): Choice {
  return KINDS[contest.kind].blankChoice(contest);
}

export function randomChoice(contest: Contest, below: (bound: number) => number): Choice {
  return KINDS[contest.kind].randomChoice(contest, below);
}

function fits({ slots, options }: Field, positions: readonly number[] = []): boolean {
  return (
    positions.length === slots &&
    positions.every((position) => options[position] !== undefined) &&
    (slots === 1 || new Set(positions).size === slots)
  );
}

export type Verdict = 'valid' | 'blank' | 'invalid';

/** A function that says what one of this contest's decrypted ballots counts as. */
export function judgeOf(contest: Contest): (marks: Marks | undefined) => Verdict {
  const fields = fieldsOf(contest);
  const obeysRules = KINDS[contest.kind].rules?.(contest) ?? (() => true);
  return (marks) => {
    if (marks?.fields.length !== fields.length) return 'invalid';
    if (!fields.every((field, index) => fits(field, marks.fields[index]))) return 'invalid';
    const isBlank = fields.every(({ options }, index) =>
      marks.fields[index]?.every((position) => options[position]?.type === 'blank'),
    );
    return isBlank ? 'blank' : obeysRules(marks) ? 'valid' : 'invalid';
  };
}

/** The result depends on the order of the rulings, and on no order of ballots or within a field. */
export function countContest(contest: Contest, { ballots, eligible, rulings, paper = [] }: CountInput): ContestResult {
  const judge = judgeOf(contest);
  const counter = KINDS[contest.kind].counter(contest);
  const turnout = { eligible, valid: 0, blank: 0, invalid: 0, absent: eligible };
  for (const marks of ballots) {
    const verdict = judge(marks);
    turnout[verdict]++;
    turnout.absent--;
    if (marks && verdict === 'valid') counter.add(marks);
  }
  for (const source of paper) {
    counter.addPaper?.(countsIn(source), source.valid);
    for (const verdict of ['valid', 'blank', 'invalid'] as const) turnout[verdict] += source[verdict];
    turnout.eligible += source.withoutCard;
    turnout.absent += source.withoutCard - paperBallots(source);
  }
  if (turnout.absent < 0) throw new RangeError(`Contest "${contest.id}" has more ballots than eligible voters`);
  const own = rulings.filter((ruling) => ruling.contest === contest.id);
  const ties = new Ties(own.flatMap((ruling) => (ruling.type === 'lot' ? [ruling.order] : [])));
  return counter.result(turnout, ties, own);
}
