/** How a contest's eligible voters are made up, and which of its ballots stayed shut. */
import type { Definition } from '../election/definition.ts';
import type { CountedContest } from '../election/result.ts';

export type EligiblePart = 'cards' | 'paper' | 'struckOff' | 'withoutCard';

type Counted = Pick<CountedContest, 'total' | 'combined' | 'electorate'>;

/** They add up to the eligible voters of the count that decides. Version 1 knows only cards, and what officials add. */
export function eligibleParts({ total, combined = total, electorate }: Counted): [EligiblePart, number][] {
  const { cards = total.turnout.eligible, paper = 0, struckOff = 0 } = electorate ?? {};
  const parts: [EligiblePart, number][] = [
    ['cards', cards],
    ['paper', paper],
    ['struckOff', struckOff],
    ['withoutCard', combined.turnout.eligible - total.turnout.eligible],
  ];
  return parts.filter(([part, voters]) => part === 'cards' || voters > 0);
}

const WORDS: Record<EligiblePart, string> = {
  cards: 'with a card',
  paper: 'marked as voting on paper',
  struckOff: 'struck off after opening',
  withoutCard: 'without a card as entered by officials',
};

export function describeEligible(counted: Counted): string {
  const parts = eligibleParts(counted).map(([part, voters]) => `${voters} ${WORDS[part]}`);
  return `${(counted.combined ?? counted.total).turnout.eligible} eligible: ${parts.join(', ')}.`;
}

export function describeUnopened(unopened: number): string {
  return `Ballots left unopened to keep them secret: ${unopened}. They count as cast, and are too few to change the outcome.`;
}

export function describeWithheld({ minimumListSize }: Pick<Definition, 'minimumListSize'>, ballots: number): string {
  const why =
    ballots < minimumListSize
      ? `Fewer than ${minimumListSize} cannot hide a vote, so they were not opened.`
      : `Those in groups of fewer than ${minimumListSize} were not opened, to keep them secret, and they could change the outcome.`;
  return `Withheld: there is no result. Ballots cast: ${ballots}. ${why}`;
}
