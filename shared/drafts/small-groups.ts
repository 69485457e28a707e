import { sum } from '../count/exact.ts';
import { placeOfGroup, type Definition } from '../election/definition.ts';
import { methodOf } from '../election/suite.ts';
import type { GroupSizes } from './draft.ts';

/** Voters whose ballots are mixed and published together, and so hide only among each other. */
export interface Crowd {
  readonly contests: readonly string[];
  /** Null unless results are reported by unit. */
  readonly unit: string | null;
  readonly voters: number;
}

/** A turnout of a quarter is common, so it takes this many times the voters to be fairly sure of enough ballots. */
const TURNOUT_MARGIN = 4;
/** Allowing smaller lists to be decrypted does not make them hide more. */
const FEWEST_BALLOTS = 5;

export const enoughVoters = (minimumListSize: number): number =>
  TURNOUT_MARGIN * Math.max(FEWEST_BALLOTS, minimumListSize);

/** Smallest first. Contests that the same number of a unit's voters get are listed together. */
export function smallCrowds(
  definition: Pick<Definition, 'suite' | 'styles' | 'units' | 'reportByUnit' | 'minimumListSize'>,
  groups: GroupSizes,
): Crowd[] {
  const { styles, units, reportByUnit, minimumListSize } = definition;
  const placed = groups.map(({ group, voters }) => ({ voters, ...placeOfGroup(definition, group) }));
  const contests = [...new Set(styles.flatMap((style) => style.contests))];
  const crowds = (reportByUnit ? units.map(({ id }) => id) : [null]).flatMap((unit) => {
    const here = placed.filter((place) => unit === null || place.unit === unit);
    // Onions are opened whole, so there a style's voters hide only among each other.
    if (methodOf(definition) === 'trip-wires')
      return styles.map(({ id, contests: own }) => ({
        contests: own,
        unit,
        voters: sum(here.filter(({ style }) => style === id).map((place) => place.voters)),
      }));
    const bySize = new Map<number, string[]>();
    for (const contest of contests) {
      const offering = new Set(styles.filter((style) => style.contests.includes(contest)).map(({ id }) => id));
      const voters = sum(here.filter(({ style }) => style && offering.has(style)).map((place) => place.voters));
      bySize.set(voters, [...(bySize.get(voters) ?? []), contest]);
    }
    return [...bySize].map(([voters, ids]) => ({ contests: ids, unit, voters }));
  });
  return crowds
    .filter(({ voters }) => voters > 0 && voters < enoughVoters(minimumListSize))
    .sort((left, right) => left.voters - right.voters);
}
