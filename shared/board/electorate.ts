/** Who counts among the eligible. It follows from the board alone, so no official can shrink a denominator. */
import type { Participation } from '../contests/common/schema.ts';
import type { Manifest } from '../election/manifest.ts';
import type { Electorate } from '../election/result.ts';
import type { BoardState, BoxedBallot, CardState } from './state.ts';

/** Undefined for a card that stands for nobody, or whose replacement stands for its voter. */
export function eligibleAs(
  { keepStruckOff }: Manifest,
  { status, revocation }: CardState,
): 'cards' | 'paper' | 'struckOff' | undefined {
  if (status === 'live') return 'cards';
  if (revocation?.reason === 'paper') return 'paper';
  return keepStruckOff && revocation?.reason === 'struck-off' && revocation.afterOpening ? 'struckOff' : undefined;
}

type Figures = Record<'cards' | 'paper' | 'struckOff' | 'voted', number>;

const noVoters = (): Figures => ({ cards: 0, paper: 0, struckOff: 0, voted: 0 });

export function electoratesOf({ manifest, cards, ballots }: BoardState): Electorate[] {
  const electorates = new Map<string, { style: string; unit: string; heads: Figures; weight: Figures }>();
  const add = ({ style, unit, weight = 1 }: CardState | BoxedBallot, kind: keyof Figures): void => {
    const electorate = electorates.get(`${style} ${unit}`) ?? { style, unit, heads: noVoters(), weight: noVoters() };
    electorate.heads[kind]++;
    electorate.weight[kind] += weight;
    electorates.set(`${style} ${unit}`, electorate);
  };
  for (const card of cards.values()) {
    const kind = eligibleAs(manifest, card);
    if (kind) add(card, kind);
  }
  if (manifest.weights) for (const ballot of ballots.values()) add(ballot, 'voted');
  return [...electorates.values()].map(({ style, unit, heads: { voted, ...heads }, weight }) => ({
    style,
    unit,
    ...heads,
    ...(manifest.weights && { voted, weight }),
  }));
}

/** Of the whole election, in whole weights. Only ballots in the box count as cast. */
export function turnoutByWeight({ manifest, cards, ballots }: BoardState): Participation['weight'] {
  const turnout = { eligible: 0, cast: 0 };
  for (const card of cards.values()) if (eligibleAs(manifest, card)) turnout.eligible += card.weight ?? 1;
  for (const { weight = 1 } of ballots.values()) turnout.cast += weight;
  return turnout;
}
