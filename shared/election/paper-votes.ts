/** Which paper totals an election admits. No proof covers them, so the board bounds how many there can be. */
import type { Contest } from '../contests/contest.ts';
import type { PaperTotals, Ruling } from '../contests/kind.ts';
import { checkPaper, paperBallots, paperInForce } from '../contests/paper.ts';
import { tidyText, writeInKey } from '../contests/write-ins.ts';
import { sum } from '../count/exact.ts';
import { refuse, type Refusal } from '../refusal.ts';
import type { Manifest } from './manifest.ts';
import type { CountedContest, Result } from './result.ts';

const sourceKey = (source: string): string => writeInKey(tidyText(source));

/** The last totals of the same source for that contest, however its name was typed. */
export function earlierTotals(
  rulings: readonly Ruling[],
  { contest, source }: Pick<PaperTotals, 'contest' | 'source'>,
): PaperTotals | undefined {
  return rulings
    .filter((ruling) => ruling.type === 'paper')
    .findLast((paper) => paper.contest === contest && sourceKey(paper.source) === sourceKey(source));
}

function checkBound(marked: number, cap: number, sources: readonly PaperTotals[]): Refusal | undefined {
  const [ballots, withoutCard] = [sum(sources.map(paperBallots)), sum(sources.map((source) => source.withoutCard))];
  if (withoutCard > cap)
    return refuse(
      'conflict',
      `That makes ${withoutCard} voters who never had a card, and this election allows ${cap}.`,
    );
  if (ballots <= marked + withoutCard) return undefined;
  const others = withoutCard > 0 ? `, and ${withoutCard} more never had a card` : '';
  return refuse(
    'conflict',
    `That makes ${ballots} paper ballots. Only ${marked} were marked as voting on paper${others}.`,
  );
}

/** Why these totals may not follow the `earlier` rulings. */
export function checkPaperVotes(
  { version, paper: leave }: Pick<Manifest, 'version' | 'paper'>,
  { contest, total, electorate }: Omit<CountedContest, 'contest'> & { contest: Contest },
  earlier: readonly Ruling[],
  totals: PaperTotals,
): Refusal | undefined {
  if (version === 1) return checkPaper(contest, total.turnout, earlier, totals);
  if (!leave) return refuse('forbidden', 'This election was set up without votes on paper, so none can be added.');
  const spelt = earlierTotals(earlier, totals)?.source ?? totals.source;
  if (spelt !== totals.source) return refuse('conflict', `The source "${totals.source}" is entered as "${spelt}".`);
  return (
    checkBound(electorate?.paper ?? 0, leave.withoutCard, paperInForce([...earlier, totals], contest.id)) ??
    checkPaper(contest, total.turnout, earlier, totals)
  );
}

/** The contests in which someone could vote on paper, and for which no figures are entered yet, not even zeros. */
export function contestsAwaitingPaper({ paper }: Pick<Manifest, 'paper'>, result: Result): string[] {
  if (!paper) return [];
  const entered = new Set(result.rulings.filter(({ type }) => type === 'paper').map(({ contest }) => contest));
  return result.contests
    .filter(({ contest, electorate }) => (electorate?.paper ?? 0) + paper.withoutCard > 0 && !entered.has(contest))
    .map(({ contest }) => contest);
}
