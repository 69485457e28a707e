/** Totals of paper ballots, which officials add to a count. No proof covers them: they are only checked to be possible. */
import { sum } from '../count/exact.ts';
import { at } from '../lists.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { mostChoices } from './choose.ts';
import type { Contest } from './contest.ts';
import type { PaperTotals, Ruling, Turnout } from './kind.ts';
import type { List } from './list.ts';

/** Keeps every sum within what a result can hold. */
const MAX_ELIGIBLE = 100_000_000;

/** One line of a tally sheet. */
export interface PaperRow {
  readonly id: string;
  /** How many counts it has. */
  readonly width: number;
}

/** Undefined for a method that needs each whole ballot, since no sums of its ballots decide it. */
export function paperRows(contest: Contest): PaperRow[] | undefined {
  const rows = (items: readonly { id: string }[], width: number): PaperRow[] => items.map(({ id }) => ({ id, width }));
  switch (contest.kind) {
    case 'referendum':
      return rows([{ id: 'yes' }, { id: 'no' }], 1);
    case 'choose':
    case 'approval':
      return rows(contest.candidates, 1);
    case 'list':
      return contest.lists.flatMap((list) => [...rows([list], 2), ...rows(list.candidates, 1)]);
    case 'score':
      return rows(contest.candidates, contest.maxScore + 1);
    case 'majority-judgment':
      return rows(contest.candidates, contest.grades.length);
    case 'ranked':
    case 'star':
      return undefined;
  }
}

export const paperBallots = ({ valid, blank, invalid }: PaperTotals): number => valid + blank + invalid;

/** Each source's latest totals. All zeros withdraw a source. */
export function paperInForce(rulings: readonly Ruling[], contest: string): PaperTotals[] {
  const entered = rulings.flatMap((ruling) => (ruling.type === 'paper' && ruling.contest === contest ? [ruling] : []));
  return [...new Map(entered.map((paper) => [paper.source, paper])).values()].filter(
    (paper) => paperBallots(paper) + paper.withoutCard > 0,
  );
}

export function countsIn({ totals }: PaperTotals): (id: string) => readonly number[] {
  const byId = new Map(totals.map(({ id, counts }) => [id, counts]));
  return (id) => byId.get(id) ?? [];
}

function impossibleLists({ lists, seats, cumulation, panachage }: List, paper: PaperTotals): string | false {
  const of = countsIn(paper);
  const rows = lists.map(({ id, candidates }) => {
    const [ballots = 0, unused = 0] = of(id);
    return { ballots, unused, votes: candidates.map((candidate) => at(of(candidate.id), 0)) };
  });
  const lines = sum(rows.map(({ unused, votes }) => unused + sum(votes)));
  const named = sum(rows.map(({ ballots }) => ballots));
  if (named > paper.valid) return 'More ballots name a list than are valid.';
  if (lines > paper.valid * seats)
    return `The votes and unused lines add up to ${lines}, and the valid ballots have only ${paper.valid * seats} lines.`;
  if (rows.some(({ ballots, unused, votes }) => unused + (panachage ? 0 : sum(votes)) > ballots * seats))
    return 'A list has more lines than the ballots that name it.';
  if (rows.some(({ ballots, votes }) => Math.max(...votes) > (panachage ? paper.valid : ballots) * cumulation))
    return 'A candidate has more votes than the valid ballots can give.';
  if (!panachage && named < paper.valid)
    return `Without panachage every valid ballot names a list, and only ${named} of ${paper.valid} do.`;
  // Otherwise unused lines that tellers left out would be lost to their list without a word.
  const least = named * seats + paper.valid - named;
  return (
    lines < least &&
    `The votes and unused lines add up to ${lines}, and the valid ballots must fill at least ${least}: all lines of a ballot that names a list, and one of any other.`
  );
}

/** Why no ballots could give these totals. */
function impossible(contest: Contest, paper: PaperTotals): string | false {
  const { valid } = paper;
  const sums = paper.totals.map(({ counts }) => sum(counts));
  const all = sum(sums);
  switch (contest.kind) {
    case 'referendum':
      return all !== valid && `Yes and No add up to ${all}, and there are ${valid} valid ballots.`;
    case 'choose':
    case 'approval':
      if (sums.some((votes) => votes > valid)) return 'A candidate has more votes than there are valid ballots.';
      if (all < valid && contest.writeIns === 0)
        return `The votes add up to ${all}, and each of the ${valid} valid ballots has at least one.`;
      return (
        all > valid * mostChoices(contest) &&
        `The votes add up to ${all}, and the valid ballots can give ${valid * mostChoices(contest)} at most.`
      );
    case 'list':
      return impossibleLists(contest, paper);
    default: {
      const row = sums.findIndex((ratings) => ratings !== valid);
      return (
        row >= 0 && `The ratings of candidate ${row + 1} add up to ${sums[row]}, and there are ${valid} valid ballots.`
      );
    }
  }
}

/** `online` is the turnout without any paper, and `earlier` the rulings so far. */
export function checkPaper(
  contest: Contest,
  online: Turnout,
  earlier: readonly Ruling[],
  paper: PaperTotals,
): Refusal | undefined {
  const rows = paperRows(contest);
  if (!rows)
    return refuse('conflict', `Contest "${contest.id}" is decided by whole ballots, so no totals can be added to it.`);
  const fits = ({ id, width }: PaperRow, index: number): boolean =>
    paper.totals[index]?.id === id && paper.totals[index].counts.length === width;
  if (paper.totals.length !== rows.length || !rows.every(fits))
    return refuse('malformed', `The totals are not those of contest "${contest.id}", in its order.`);
  const cause = impossible(contest, paper);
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
