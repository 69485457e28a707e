/** Reporting units with too few ballots to hide a vote are counted together with others. */

export interface UnitBallots<Ballot> {
  readonly unit: string | null;
  readonly pool?: readonly string[];
  readonly ballots: readonly Ballot[];
}

interface Group {
  readonly first: number;
  readonly places: readonly number[];
  readonly size: number;
  /** How many of its ballots have each weight. */
  readonly weights: ReadonlyMap<number, number>;
}

function added(counts: Iterable<readonly [weight: number, ballots: number]>): Map<number, number> {
  const sums = new Map<number, number>();
  for (const [weight, ballots] of counts) sums.set(weight, (sums.get(weight) ?? 0) + ballots);
  return sums;
}

const rareIn = ({ weights }: Group, minimum: number): number[] =>
  [...weights].flatMap(([weight, ballots]) => (ballots < minimum ? [weight] : []));

/** The first group that is small, with the first other that has one of its rare weights, or else just the first other. */
function nextPair(groups: readonly Group[], minimum: number): [Group, Group] | undefined {
  const small = groups.find((group) => rareIn(group, minimum).length > 0);
  if (!small) return undefined;
  const [rare, others] = [rareIn(small, minimum), groups.filter((group) => group !== small)];
  const partner = others.find(({ weights }) => rare.some((weight) => weights.has(weight))) ?? others[0];
  return partner && [small, partner];
}

/**
 * A group is small if one of its weights is on fewer ballots than the minimum. The smallest such group joins another,
 * for as long as there are two. So one that stays small is all that its contest has, and nobody reads a part of a
 * result before deciding whether to withhold the rest. Of equal groups, the one with the earlier unit counts as smaller.
 * Units without a ballot are left out, and the order of `units` is kept.
 */
export function poolUnits<Ballot>(
  units: readonly UnitBallots<Ballot>[],
  minimum: number,
  weightOf: (ballot: Ballot) => number = () => 1,
): UnitBallots<Ballot>[] {
  let groups = units.flatMap(({ ballots }, first): Group[] => {
    const weights = added(ballots.map((ballot) => [weightOf(ballot), 1]));
    return ballots.length > 0 ? [{ first, places: [first], size: ballots.length, weights }] : [];
  });
  for (;;) {
    groups.sort((one, other) => one.size - other.size || one.first - other.first);
    const pair = nextPair(groups, minimum);
    if (!pair) break;
    const [one, other] = pair;
    const joined = {
      first: Math.min(one.first, other.first),
      places: [...one.places, ...other.places],
      size: one.size + other.size,
      weights: added([...one.weights, ...other.weights]),
    };
    groups = [joined, ...groups.filter((group) => !pair.includes(group))];
  }
  return groups
    .toSorted((one, other) => one.first - other.first)
    .flatMap(({ places }) => {
      const members = places.toSorted((one, other) => one - other).flatMap((place) => units[place] ?? []);
      if (members.length === 1) return members;
      const pool = members.flatMap(({ unit }) => unit ?? []);
      return [{ unit: null, pool, ballots: members.flatMap(({ ballots }) => ballots) }];
    });
}
