/** Reporting units with too few ballots to hide a vote are counted together with others. */

export interface UnitBallots<Ballot> {
  readonly unit: string | null;
  readonly pool?: readonly string[];
  readonly ballots: readonly Ballot[];
}

/**
 * Joins the two smallest groups for as long as the smallest is below the minimum. Of equal groups, the one with the
 * earlier unit counts as smaller. Units without a ballot are left out, and the order of `units` is kept.
 */
export function poolUnits<Ballot>(units: readonly UnitBallots<Ballot>[], minimum: number): UnitBallots<Ballot>[] {
  let groups = units.flatMap(({ ballots }, first) =>
    ballots.length > 0 ? [{ first, places: [first], size: ballots.length }] : [],
  );
  for (;;) {
    const [least, next, ...rest] = groups.toSorted((one, other) => one.size - other.size || one.first - other.first);
    if (!least || !next || least.size >= minimum) break;
    const places = [...least.places, ...next.places];
    groups = [{ first: Math.min(least.first, next.first), places, size: least.size + next.size }, ...rest];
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
