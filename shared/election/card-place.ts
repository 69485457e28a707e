/** From a voter on the roll to what their card certifies. */
import type { Condition } from '../contests/common/voters.ts';
import { classOf, MAX_COPIES, wholeWeight } from '../count/weight.ts';
import { hasOwnSets, setOfStyle, styleOfSet } from '../format/styles.ts';
import { groupKey } from '../format/terms.ts';
import { weighingOf } from '../format/weighing.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { placeOfGroup } from './definition.ts';
import type { Manifest } from './manifest.ts';
import type { CardPlace } from './public-card.ts';
import type { Voter } from './roll.ts';

export type PlacingTerms = Pick<Manifest, 'suite' | 'casting' | 'contests' | 'styles' | 'units' | 'weights'>;
type Placed = Pick<Voter, 'group' | 'weight' | 'fields'>;

/** The greatest whole weight that one card may have. */
export function maxCardWeight(terms: PlacingTerms): number {
  return terms.contests.some((contest) => weighingOf(terms, contest) === 'copies') ? MAX_COPIES : Infinity;
}

/** Gives, for each contest, whether a voter meets its conditions. Headings and values match as groups do. */
export function eligibilityUnder({
  contests,
}: Pick<PlacingTerms, 'contests'>): (voter: Pick<Voter, 'fields'>) => boolean[] {
  const prepare = ({ column, has, values }: Condition) => ({
    column: groupKey(column),
    has,
    values: new Set(values.map(groupKey)),
  });
  const conditions = contests.map(({ eligible = [] }) => eligible.map(prepare));
  return ({ fields = {} }) => {
    const own = new Map(Object.entries(fields).map(([column, values]) => [groupKey(column), values.map(groupKey)]));
    return conditions.map((all) =>
      all.every(
        ({ column, has, values }) => (own.get(column) ?? []).some((value) => values.has(value)) === (has === 'any'),
      ),
    );
  };
}

function weightOf(terms: PlacingTerms, given: string | undefined, most: number): number | undefined | Refusal {
  const { weights } = terms;
  if (!weights)
    return given === undefined ? undefined : refuse('malformed', 'They have a weight, and this election has none.');
  if (given === undefined) return refuse('malformed', 'They have no weight.');
  const whole = wholeWeight(weights, weights.classes ? classOf(weights.classes, given) : given);
  if (whole === undefined)
    return refuse('malformed', `Their weight, ${given}, is too fine or too large for this election's scale.`);
  return whole > most
    ? refuse(
        'too-large',
        `Their weight, ${given}, is more than ${most} of the smallest steps, and a contest here is counted by copies.`,
      )
    : whole;
}

/** Gives a function that places one voter, or says why they can have no card. */
export function placesUnder(terms: PlacingTerms): (voter: Placed) => CardPlace | Refusal {
  const [meets, ownSets, most] = [eligibilityUnder(terms), hasOwnSets(terms), maxCardWeight(terms)];
  const byGroup = new Map<string, ReturnType<typeof placeOfGroup>>();
  return (voter) => {
    const { style, unit } = byGroup.get(voter.group) ?? placeOfGroup(terms, voter.group);
    byGroup.set(voter.group, { style, unit });
    if (!style || !unit) return refuse('malformed', `Their group has no ${style ? 'reporting unit' : 'style'}.`);
    const weight = weightOf(terms, voter.weight, most);
    if (typeof weight === 'object') return weight;
    const weighted = weight === undefined ? {} : { weight };
    if (!ownSets) return { style, unit, ...weighted };
    const met = meets(voter);
    const has = setOfStyle(terms, style).map((inStyle, index) => inStyle && met[index] === true);
    return has.includes(true)
      ? { style: styleOfSet(has), unit, ...weighted }
      : refuse('malformed', 'They may vote on no contest.');
  };
}
