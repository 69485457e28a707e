/** Which paper totals an election admits. No proof covers them, so the board bounds how many there can be. */
import { canonicalJson } from '../canonical-json.ts';
import { paperBallots, type PaperTotals, type Ruling } from '../contests/common/ruling.ts';
import { tidyText, writeInKey } from '../contests/common/write-ins.ts';
import type { Contest } from '../contests/contest.ts';
import { checkPaper, paperInForce, paperRows } from '../contests/paper.ts';
import { sum } from '../count/exact.ts';
import { refuse, type Refusal } from '../refusal.ts';
import type { Manifest } from './manifest.ts';
import type { CountedContest, Result } from './result.ts';

const sourceKey = (source: string): string => writeInKey(tidyText(source)).replaceAll(' ', '');

/** The last totals of the same source for that contest, however its name was typed. */
export function earlierTotals(
  rulings: readonly Ruling[],
  { contest, source }: Pick<PaperTotals, 'contest' | 'source'>,
): PaperTotals | undefined {
  const same = rulings
    .filter((ruling) => ruling.type === 'paper')
    .filter((paper) => paper.contest === contest && sourceKey(paper.source) === sourceKey(source));
  // A board of version 1 may hold several spellings, and each must stay open to correction.
  return same.findLast((paper) => paper.source === source) ?? same.at(-1);
}

/** The totals under their source's first spelling. */
export function respelt(rulings: readonly Ruling[], totals: PaperTotals): PaperTotals {
  return { ...totals, source: earlierTotals(rulings, totals)?.source ?? totals.source };
}

/**
 * The ruling that these totals become, or undefined if they stand already. `replaces` is the number of the ruling that
 * they overwrite, from 1, so that a late retry cannot undo a later correction.
 */
export function nextPaperRuling(
  rulings: readonly Ruling[],
  totals: PaperTotals,
  replaces: number | undefined,
): PaperTotals | Refusal | undefined {
  const [earlier, ruling] = [earlierTotals(rulings, totals), respelt(rulings, totals)];
  if (!earlier)
    return replaces === undefined
      ? ruling
      : refuse(
          'conflict',
          `The source "${totals.source}" has no totals to replace. Use the name that they were entered under.`,
        );
  if (canonicalJson(earlier) === canonicalJson(ruling)) return undefined;
  const number = rulings.indexOf(earlier) + 1;
  if (replaces === number) return ruling;
  return refuse(
    'conflict',
    `The source "${earlier.source}" has other totals already, in ruling ${number}. To replace them, give replaces=${number}.`,
  );
}

export const NO_PAPER_SOURCE = 'None';

export function noPaperVotes(contest: Contest): PaperTotals {
  const totals = (paperRows(contest) ?? []).map(({ id, width }) => ({ id, counts: new Array<number>(width).fill(0) }));
  return {
    type: 'paper',
    contest: contest.id,
    source: NO_PAPER_SOURCE,
    withoutCard: 0,
    valid: 0,
    blank: 0,
    invalid: 0,
    totals,
  };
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
  const spelt = respelt(earlier, totals).source;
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

/**
 * A board of version 1 does not say who votes on paper, so officials add those voters to the eligible. Cards revoked
 * after opening all count. Of those revoked before, only the registrar's number of `paper` voters tells, if it has one.
 */
export function votersWithoutLiveCard(revoked: { before: number; after: number }, paper: number | undefined): number {
  const all = revoked.before + revoked.after;
  return Math.min(all, Math.max(revoked.after, paper ?? all));
}
