/** How the signed box is cut into lists. */
import { ballotsByWeight, guardsWeights } from '../../board/rare-weights.ts';
import type { BoardState, BoxedBallot } from '../../board/state.ts';
import type { Contest } from '../../contests/contest.ts';
import { sum } from '../../count/exact.ts';
import { fromBase64Url, piece } from '../../crypto/bytes.ts';
import type { Ciphertexts } from '../../crypto/ciphertexts.ts';
import { stylesWith } from '../../election/definition.ts';
import { weighingOf, type Weighing } from '../../format/weighing.ts';
import { at, present, range } from '../../lists.ts';
import { factorsOf } from '../sum/totals.ts';
import type { ElGamalElection } from './election.ts';
import type { ContestLayout } from './layout.ts';
import { poolUnits } from './pools.ts';
import type { MixList } from './state.ts';

export const MAX_ROWS_PER_LIST = 65_536;

/** As few parts as the limit allows, differing in length by one at most. Nothing gives no part. */
export function cutEvenly<T>(items: readonly T[], limit: number): T[][] {
  return cutInto(items, Math.ceil(items.length / limit));
}

function cutInto<T>(items: readonly T[], parts: number): T[][] {
  const start = (part: number): number => Math.floor((part * items.length) / parts);
  return range(parts).map((part) => items.slice(start(part), start(part + 1)));
}

const copiesOf = ({ weight }: BoxedBallot): number => present(weight, 'the weight of a copied ballot');
const rowsOfCopies = (ballots: readonly BoxedBallot[]): number => sum(ballots.map(copiesOf));
const inBoardOrder = (ballots: readonly BoxedBallot[]): BoxedBallot[] =>
  ballots.toSorted((left, right) => left.index - right.index);

/**
 * Each part is opened on its own, so a cut must leave none small. Ballots that hide each other therefore form blocks of
 * at least the minimum, and a whole block goes to the part in which an even cut would put its first row.
 */
export function cutCopies(peers: readonly BoxedBallot[][], minimum: number, limit: number): BoxedBallot[][] {
  const rows = rowsOfCopies(peers.flat());
  const parts = range(Math.ceil(rows / limit)).map((): BoxedBallot[] => []);
  let row = 0;
  for (const block of peers.flatMap((same) => cutInto(same, Math.floor(same.length / minimum)))) {
    at(parts, Math.floor((row * parts.length) / rows)).push(...block);
    row += rowsOfCopies(block);
  }
  return parts.filter((part) => part.length > 0).map(inBoardOrder);
}

/** How a group that is not small becomes lists, and how many rows each then has. */
const CUTS: Record<
  Weighing,
  {
    parts(peers: BoxedBallot[][], minimum: number): BoxedBallot[][];
    rows(ballots: readonly BoxedBallot[], contest: Contest): number;
  }
> = {
  none: { parts: (peers) => cutEvenly(peers.flat(), MAX_ROWS_PER_LIST), rows: ({ length }) => length },
  copies: { parts: (peers, minimum) => cutCopies(peers, minimum, MAX_ROWS_PER_LIST), rows: rowsOfCopies },
  sums: {
    parts: (peers) => [inBoardOrder(peers.flat())],
    rows: (ballots, contest) => factorsOf(contest, ballots).length,
  },
};

export function listsOf({ manifest, ballots, closed }: BoardState): MixList[] {
  const { index, box } = present(closed, 'a closed box');
  const units = manifest.reportByUnit ? manifest.units.map(({ id }) => id) : [null];
  const byUnit = new Map<string | null, BoxedBallot[]>(units.map((unit) => [unit, []]));
  for (const ballot of ballots.values()) byUnit.get(manifest.reportByUnit ? ballot.unit : null)?.push(ballot);

  const parts = manifest.contests.flatMap((contest) => {
    const [styles, weighing] = [stylesWith(manifest, contest.id), weighingOf(manifest, contest)];
    const own = [...byUnit].map(([unit, all]) => ({ unit, ballots: all.filter(({ style }) => styles.has(style)) }));
    const [minimum, byWeight] = [manifest.minimumListSize, guardsWeights(manifest, contest.id)];
    const weightOf = ({ weight = 1 }: BoxedBallot): number => (byWeight ? weight : 1);
    // Version 1 opens every unit on its own, however small.
    const pools = manifest.version > 1;
    return poolUnits(own, pools ? minimum : 1, weightOf).flatMap((pooled) => {
      const all = inBoardOrder(pooled.ballots);
      const peers = byWeight ? ballotsByWeight(all) : [all];
      const small = peers.some(({ length }) => length < minimum);
      // One decision must settle a small group, so it stays whole.
      return (small && pools ? [all] : CUTS[weighing].parts(peers, minimum)).map((part) => ({
        ...pooled,
        contest: contest.id,
        ballots: part,
        rows: CUTS[weighing].rows(part, contest),
        ...(weighing === 'sums' && { totals: { index, output: null, chain: box } }),
        small,
      }));
    });
  });
  return parts.map((part, number) => ({
    ...part,
    contests: [part.contest],
    number,
    consentedBy: new Set(),
    keptShutBy: new Set(),
    chain: [],
    turn: undefined,
    shuffles: [],
    skipped: [],
    complaints: [],
    decryptions: [],
    allMayDecrypt: false,
  }));
}

export function contestLayoutOf(election: ElGamalElection, contest: string): ContestLayout {
  return present(
    election.layout.contests.find((layout) => layout.contest.id === contest),
    `contest ${contest}`,
  );
}

/** Some of a vote's bytes, without decoding the rest. */
function bytesOf(vote: string, start: number, end: number): Uint8Array {
  const [from, to] = [Math.floor(start / 3), Math.ceil(end / 3)];
  return fromBase64Url(vote.slice(4 * from, 4 * to)).subarray(start - 3 * from, end - 3 * from);
}

/** From each ballot, `a` and the contest's columns. With copies, its row stands once for each unit of its weight. */
export function boxCiphertexts(election: ElGamalElection, list: Pick<MixList, 'contest' | 'ballots'>): Ciphertexts {
  const size = election.suite.group.elementLength;
  const layout = contestLayoutOf(election, list.contest);
  const [place, first] = [election.layout.contests.indexOf(layout), at(layout.elements, 0).number];
  const rowsOf = (ballot: BoxedBallot): number => (layout.weighing === 'copies' ? copiesOf(ballot) : 1);
  const [count, width] = [sum(list.ballots.map(rowsOf)), layout.columns.length];
  const bytes = new Uint8Array(count * (width + 1) * size);
  let row = 0;
  for (const ballot of list.ballots) {
    const start = (1 + at(election.layout.offsetsOf(ballot.style), place)) * size;
    const own = bytesOf(ballot.vote, start, start + layout.elements.length * size);
    const cells = [
      bytesOf(ballot.vote, 0, size),
      ...layout.columns.map(({ number }) => piece(own, size, number - first)),
    ];
    for (const end = row + rowsOf(ballot); row < end; row++)
      for (const [column, cell] of cells.entries()) bytes.set(cell, (column * count + row) * size);
  }
  return { bytes, count, width };
}
