/** Turning ids into positions, and drawing them for simulated voters. */
import { firstRepeated } from '../../lists.ts';
import { refuse, type Refusal } from '../../refusal.ts';

/** The position of each id, in the order given, if all are known and none is repeated. */
export function positionsOf(candidates: readonly { id: string }[], ids: readonly string[]): number[] | Refusal {
  const positions = ids.map((id) => candidates.findIndex((candidate) => candidate.id === id));
  if (positions.includes(-1)) return refuse('invalid-ballot', 'A chosen candidate is not in this contest.');
  if (firstRepeated(positions) !== undefined) return refuse('invalid-ballot', 'A candidate is chosen twice.');
  return positions;
}

/** Up to `count` of the items, none twice. Earlier ones are likelier, so that simulated elections have favourites. */
export function draw<T>(items: readonly T[], count: number, below: (bound: number) => number): T[] {
  const left = [...items];
  const drawn: T[] = [];
  while (drawn.length < count && left.length > 0) {
    drawn.push(...left.splice(Math.min(below(left.length), below(left.length)), 1));
  }
  return drawn;
}
