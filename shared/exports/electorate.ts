/** How a contest's eligible voters are made up, and which of its ballots stayed shut. */
import type { Participation } from '../contests/common/schema.ts';
import type { ContestResult } from '../contests/result.ts';
import { inRollUnit } from '../count/weight.ts';
import type { Definition } from '../election/definition.ts';
import type { CountedContest } from '../election/result.ts';
import type { Weighted } from './weights.ts';

export type EligiblePart = 'cards' | 'paper' | 'struckOff' | 'withoutCard';

type Counted = Pick<CountedContest, 'total' | 'combined' | 'electorate' | 'electorateWeight'>;

const eligibleIn = ({ participation, turnout }: ContestResult, by: keyof Participation): number =>
  (participation?.[by] ?? turnout).eligible;

/**
 * They add up to the eligible voters of the count that decides, and to their whole weight if they have one. Version 1
 * knows only cards, and what officials add.
 */
export function eligibleParts(counted: Counted): [part: EligiblePart, voters: number, weight?: number][] {
  const { total, combined = total, electorate, electorateWeight } = counted;
  const added = (by: keyof Participation): number => eligibleIn(combined, by) - eligibleIn(total, by);
  const heads = { cards: total.turnout.eligible, paper: 0, struckOff: 0, ...electorate, withoutCard: added('heads') };
  const weight = electorateWeight && { ...electorateWeight, withoutCard: added('weight') };
  return (['cards', 'paper', 'struckOff', 'withoutCard'] as const)
    .filter((part) => part === 'cards' || heads[part] > 0)
    .map((part) => (weight ? [part, heads[part], weight[part]] : [part, heads[part]]));
}

const WORDS: Record<EligiblePart, string> = {
  cards: 'with a card',
  paper: 'marked as voting on paper',
  struckOff: 'struck off after opening',
  withoutCard: 'without a card as entered by officials',
};

export function describeEligible({ weights }: Weighted, counted: Counted): string {
  const weighing = (weight = 0): string => (weights ? ` (weight ${inRollUnit(weights, weight)})` : '');
  const parts = eligibleParts(counted).map(([part, voters, weight]) => `${voters} ${WORDS[part]}${weighing(weight)}`);
  return `${eligibleIn(counted.combined ?? counted.total, 'heads')} eligible: ${parts.join(', ')}.`;
}

export function describeUnopened(unopened: number): string {
  return `Ballots left unopened to keep them secret: ${unopened}. They count as cast, and are too few to change the outcome.`;
}

export function describeWithheld(
  { minimumListSize, weights }: Pick<Definition, 'minimumListSize'> & Weighted,
  ballots: number,
): string {
  const why =
    ballots < minimumListSize
      ? `Fewer than ${minimumListSize} cannot hide a vote, so they were not opened.`
      : weights
        ? `Some have a weight that fewer than ${minimumListSize} share. A result could show those votes, so none were opened.`
        : `Those in groups of fewer than ${minimumListSize} were not opened, to keep them secret, and they could change the outcome.`;
  return `Withheld: there is no result. Ballots cast: ${ballots}. ${why}`;
}
