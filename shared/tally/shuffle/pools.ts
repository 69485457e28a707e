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

/** The first group that is small and that another can help, with the first that can. */
function nextPair(groups: readonly Group[], minimum: number, beyondHelp: Set<Group>): [Group, Group] | undefined {
  for (const group of groups) {
    if (beyondHelp.has(group)) continue;
    const rare = [...group.weights].flatMap(([weight, ballots]) => (ballots < minimum ? [weight] : []));
    const helps = (other: Group): boolean => group.size < minimum || rare.some((weight) => other.weights.has(weight));
    const partner = rare.length > 0 && groups.find((other) => other !== group && helps(other));
    if (partner) return [group, partner];
    beyondHelp.add(group);
  }
  return undefined;
}

/**
 * A group is small if one of its weights is on fewer ballots than the minimum. The smallest such group joins the
 * smallest other, for as long as there are two. One that has enough ballots in all only joins a group that has one of
 * its rare weights, since no other would hide them. Of equal groups, the one with the earlier unit counts as smaller.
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
  const beyondHelp = new Set<Group>();
  for (;;) {
    groups.sort((one, other) => one.size - other.size || one.first - other.first);
    const pair = nextPair(groups, minimum, beyondHelp);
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
