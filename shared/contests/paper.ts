/** Totals of paper ballots, which officials add to a count. No proof covers them: they are only checked to be possible. */
import { sum } from '../count/exact.ts';
import { refuse, type Refusal } from '../refusal.ts';
import type { PaperRow } from './common/counting.ts';
import { paperBallots, type PaperTotals, type Ruling } from './common/ruling.ts';
import type { Turnout } from './common/schema.ts';
import type { Contest } from './contest.ts';
import { countingOf } from './counting.ts';

/** Keeps every sum within what a result can hold. */
const MAX_ELIGIBLE = 100_000_000;

/** Undefined for a method that needs each whole ballot, since no sums of its ballots decide it. */
export function paperRows(contest: Contest): PaperRow[] | undefined {
  return countingOf(contest).paper?.rows(contest);
}

/** Each source's latest totals. All zeros withdraw a source. */
export function paperInForce(rulings: readonly Ruling[], contest: string): PaperTotals[] {
  const entered = rulings.flatMap((ruling) => (ruling.type === 'paper' && ruling.contest === contest ? [ruling] : []));
  return [...new Map(entered.map((paper) => [paper.source, paper])).values()].filter(
    (paper) => paperBallots(paper) + paper.withoutCard > 0,
  );
}

/** `online` is the turnout without any paper, and `earlier` the rulings so far. */
export function checkPaper(
  contest: Contest,
  online: Turnout,
  earlier: readonly Ruling[],
  paper: PaperTotals,
): Refusal | undefined {
  const rules = countingOf(contest).paper;
  if (!rules)
    return refuse('conflict', `Contest "${contest.id}" is decided by whole ballots, so no totals can be added to it.`);
  const rows = rules.rows(contest);
  const fits = ({ id, width }: PaperRow, index: number): boolean =>
    paper.totals[index]?.id === id && paper.totals[index].counts.length === width;
  if (paper.totals.length !== rows.length || !rows.every(fits))
    return refuse('malformed', `The totals are not those of contest "${contest.id}", in its order.`);
  const cause = rules.whyImpossible(contest, paper);
  if (cause) return refuse('malformed', cause);
  const sources = paperInForce([...earlier, paper], contest.id);
  const [ballots, withoutCard] = [sum(sources.map(paperBallots)), sum(sources.map((source) => source.withoutCard))];
  if (online.eligible + withoutCard > MAX_ELIGIBLE)
    return refuse('too-large', `A contest has at most ${MAX_ELIGIBLE} eligible voters.`);
  const left = online.absent + withoutCard;
  return ballots > left
    ? refuse('conflict', `That makes ${ballots} paper ballots, and only ${left} eligible voters did not vote online.`)
    : undefined;
}
