/** What is remarkable in a result that has been counted again. */
import type { BoardState } from '../board/state.ts';
import { paperBallots } from '../contests/common/ruling.ts';
import type { WeightAndHeads } from '../contests/common/schema.ts';
import { countingOf, decisionOf } from '../contests/counting.ts';
import { paperInForce } from '../contests/paper.ts';
import { sum } from '../count/exact.ts';
import { decisiveRulings } from '../election/decisive-rulings.ts';
import { stylesWith } from '../election/definition.ts';
import type { Manifest } from '../election/manifest.ts';
import { countedContests, type OpenedList, type Result } from '../election/result.ts';
import type { Risk } from '../exports/risk.ts';
import { weighingOf } from '../format/weighing.ts';
import { isLeftOut } from './board-remarks.ts';
import { byContest, remarkIf, remarkOnRuling, type Remark } from './remarks.ts';

/** The greatest chance of an unnoticed change of an outcome that passes without a warning. */
const TOLERATED_RISK = 0.01;

/** Where the board's own figures would give another electorate than the result has. */
function remarksOnElectorate(state: BoardState, result: Result): Remark[] {
  const { manifest } = state;
  const byStyle = new Map<string, WeightAndHeads>();
  for (const card of state.cards.values()) {
    if (!isLeftOut(state, card)) continue;
    const { heads = 0, weight = 0 } = byStyle.get(card.style) ?? {};
    byStyle.set(card.style, { heads: heads + 1, weight: weight + (card.weight ?? 1) });
  }
  const contests = countedContests(manifest, result).map(({ contest, total, combined }) => {
    const paper = paperInForce(result.rulings, contest.id);
    const styles = stylesWith(manifest, contest.id);
    const leftOut = [...byStyle].flatMap(([style, voters]) => (styles.has(style) ? [voters] : []));
    const [cards, weight] = [sum(leftOut.map((each) => each.heads)), sum(leftOut.map((each) => each.weight))];
    // In version 1 it is the officials who add voters with a revoked card back in.
    const added = manifest.version === 1 ? sum(paper.map(({ withoutCard }) => withoutCard)) : 0;
    return { contest, final: combined ?? total, cards, weight, added, ballots: sum(paper.map(paperBallots)), paper };
  });

  const decisive = contests.flatMap(({ contest, final, cards, weight, added }) => {
    if (cards <= added) return [];
    const before = countingOf(contest).outcomeWithAbsent?.(contest, final, { heads: cards - added, weight });
    const after = decisionOf(final).question;
    return before && after && before !== after
      ? [{ contest: contest.id, voters: cards - added, outcome: { before, after } }]
      : [];
  });
  const onPaper = contests.flatMap(({ contest, paper, ballots }) =>
    paper.length > 0 ? [{ contest: contest.id, ballots }] : [],
  );
  const cardless = contests.flatMap(({ contest, paper }) => {
    const voters = sum(paper.map(({ withoutCard }) => withoutCard));
    return manifest.version > 1 && voters > 0 ? [{ contest: contest.id, voters }] : [];
  });
  const excess = contests.flatMap(({ contest, cards, added, ballots }) => {
    const voters = Math.max(added, ballots);
    return manifest.version === 1 && voters > cards ? [{ contest: contest.id, voters, cards }] : [];
  });
  return [
    ...byContest('decisive-electorate', decisive),
    ...byContest('paper', onPaper),
    ...byContest('paper-without-card', cardless),
    ...byContest('excess-paper', excess),
  ];
}

export function remarksOnResult(
  state: BoardState,
  { result, risks }: { result: Result; risks: readonly Risk[] },
  onPlaintexts: readonly Remark[],
): Remark[] {
  const risky = risks.flatMap(({ contest, ballots, margin, unnoticed }) =>
    ballots > 0 && unnoticed > TOLERATED_RISK ? [{ contest, margin, chance: unnoticed }] : [],
  );
  const unopened = result.contests.flatMap(({ contest, unopened: ballots }) => (ballots ? [{ contest, ballots }] : []));
  return [
    ...decisiveRulings(state).map(remarkOnRuling),
    ...remarksOnElectorate(state, result),
    ...onPlaintexts,
    ...byContest('outcome-risk', risky),
    ...byContest('withheld', result.withheld ?? []),
    ...byContest('unopened', unopened),
    ...remarkIf(state.publishedAt === undefined, 'unpublished'),
  ];
}

/** The ballots of each contest that decrypted to something that is no vote. Copies tell only their whole weight. */
export function unreadableBallots(
  manifest: Manifest,
  lists: readonly OpenedList[],
): { contest: string; ballots?: number; weight?: number }[] {
  return manifest.contests.flatMap((contest) => {
    const own = lists.filter((list) => list.contest === contest.id);
    const rows = sum(own.map((list) => list.ballots.filter((marks) => marks === undefined).length));
    if (rows === 0) return [];
    return [
      { contest: contest.id, ...(weighingOf(manifest, contest) === 'copies' ? { weight: rows } : { ballots: rows }) },
    ];
  });
}
