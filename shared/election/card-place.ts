/** From a voter on the roll to what their card certifies. */
import type { Condition } from '../contests/common/voters.ts';
import { fieldsOf, writeInCount } from '../contests/contest.ts';
import { sum } from '../count/exact.ts';
import { classOf, MAX_COPIES, MAX_TOTAL_WEIGHT, wholeWeight } from '../count/weight.ts';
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

const MAX_COPIED_ROWS = 1_000_000;
const MAX_LIST_BYTES = 2_000_000_000;
/** A shuffle's proof takes less than this many elements a row. */
const PROOF_WIDTH = 6;
const ELEMENT_LENGTHS: Partial<Record<PlacingTerms['suite'], number>> = { 'modp-2048': 256, 'modp-3072': 384 };

/** The most that all cards may weigh together. A small list is never cut, so all copies of a contest must fit in one. */
export function maxTotalWeight(terms: Parameters<typeof weighingOf>[0] & Pick<PlacingTerms, 'contests'>): number {
  const rows = terms.contests
    .filter((contest) => weighingOf(terms, contest) === 'copies')
    .map((contest) => {
      const width = 1 + sum(fieldsOf(contest).map(({ slots }) => slots)) + 3 * writeInCount(contest);
      const rowLength = (ELEMENT_LENGTHS[terms.suite] ?? 32) * Math.max(PROOF_WIDTH, width);
      return Math.min(MAX_COPIED_ROWS, Math.floor(MAX_LIST_BYTES / rowLength));
    });
  return Math.min(MAX_TOTAL_WEIGHT, ...rows);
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
