/** Who counts among the eligible. It follows from the board alone, so no official can shrink a denominator. */
import type { Manifest } from '../election/manifest.ts';
import type { Electorate } from '../election/result.ts';
import type { BoardState, CardState } from './state.ts';

/** Undefined for a card that stands for nobody, or whose replacement stands for its voter. */
export function eligibleAs(
  { keepStruckOff }: Manifest,
  { status, revocation }: CardState,
): 'cards' | 'paper' | 'struckOff' | undefined {
  if (status === 'live') return 'cards';
  if (revocation?.reason === 'paper') return 'paper';
  return keepStruckOff && revocation?.reason === 'struck-off' && revocation.afterOpening ? 'struckOff' : undefined;
}

export function electoratesOf({ manifest, cards }: BoardState): Electorate[] {
  const electorates = new Map<string, { -readonly [Key in keyof Electorate]-?: Electorate[Key] }>();
  for (const card of cards.values()) {
    const [{ style, unit }, kind] = [card, eligibleAs(manifest, card)];
    if (!kind) continue;
    const electorate = electorates.get(`${style} ${unit}`) ?? { style, unit, cards: 0, paper: 0, struckOff: 0 };
    electorate[kind]++;
    electorates.set(`${style} ${unit}`, electorate);
  }
  return [...electorates.values()];
}
