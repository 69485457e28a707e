/** How the signed box is cut into lists. */
import type { BoardState, BoxedBallot } from '../../board/state.ts';
import { fromBase64Url } from '../../crypto/bytes.ts';
import type { Ciphertexts } from '../../crypto/ciphertexts.ts';
import { stylesWith } from '../../election/definition.ts';
import { at, present, range } from '../../lists.ts';
import type { ElGamalElection } from './election.ts';
import { styleOf, type ContestLayout } from './layout.ts';
import { poolUnits } from './pools.ts';
import type { MixList } from './state.ts';

export const MAX_BALLOTS_PER_LIST = 65_536;

/** As few parts as the limit allows, differing in length by one at most. Nothing gives no part. */
export function cutEvenly<T>(items: readonly T[], limit: number): T[][] {
  const parts = Math.ceil(items.length / limit);
  const start = (part: number): number => Math.floor((part * items.length) / parts);
  return range(parts).map((part) => items.slice(start(part), start(part + 1)));
}

export function listsOf({ manifest, ballots }: BoardState): MixList[] {
  const units = manifest.reportByUnit ? manifest.units.map(({ id }) => id) : [null];
  const byUnit = new Map<string | null, BoxedBallot[]>(units.map((unit) => [unit, []]));
  for (const ballot of ballots.values()) byUnit.get(manifest.reportByUnit ? ballot.unit : null)?.push(ballot);

  const parts = manifest.contests.flatMap(({ id: contest }) => {
    const styles = stylesWith(manifest, contest);
    const own = [...byUnit].map(([unit, all]) => ({ unit, ballots: all.filter(({ style }) => styles.has(style)) }));
    // Version 1 opens every unit on its own, however small.
    return poolUnits(own, manifest.version === 1 ? 1 : manifest.minimumListSize).flatMap((pooled) => {
      const small = pooled.ballots.length < manifest.minimumListSize;
      const inOrder = pooled.ballots.toSorted((left, right) => left.index - right.index);
      return cutEvenly(inOrder, MAX_BALLOTS_PER_LIST).map((part) => ({ ...pooled, contest, ballots: part, small }));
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

/** The list as the first guardian shuffles it: from each ballot, `a` and the contest's `b_s`. */
export function boxCiphertexts(election: ElGamalElection, list: MixList): Ciphertexts {
  const size = election.suite.group.elementLength;
  const { elements } = contestLayoutOf(election, list.contest);
  const [count, width] = [list.ballots.length, elements.length];
  const bytes = new Uint8Array(count * (width + 1) * size);
  list.ballots.forEach((ballot, row) => {
    const vote = fromBase64Url(ballot.vote);
    const before = styleOf(election.layout, ballot.style).elements.indexOf(at(elements, 0));
    for (let column = 0; column <= width; column++) {
      const start = (column === 0 ? 0 : before + column) * size;
      bytes.set(vote.subarray(start, start + size), (column * count + row) * size);
    }
  });
  return { bytes, count, width };
}
