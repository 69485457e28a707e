import type { Contest } from '../contests/contest.ts';
import { hasOwnSets } from '../format/styles.ts';
import { groupKey } from '../format/terms.ts';
import { at, range } from '../lists.ts';
import { fail } from '../refusal.ts';
import { asksForWeights } from './asks-for-weights.ts';
import { eligibilityUnder } from './card-place.ts';
import { placeOfGroup, stylesWith, type Definition, type Terms } from './definition.ts';
import type { Voter } from './roll.ts';

/** Whether this could be a voter of `simulatedRoll`: it says nothing of a person, and no card can reach one. */
export function isMadeUp({ id, name, email, postal, birthDate }: Voter): boolean {
  return /^\d+$/.test(id) && name === `Voter ${id}` && email === '' && !postal && !birthDate;
}

/** Of a definition, which may also say how weights are to be treated. */
type Simulated = Terms & Pick<Definition, 'exactTotals' | 'weightClasses'>;
type Fields = NonNullable<Voter['fields']>;

const WEIGHTS = ['1', '2', '3'];

/** Values that meet a contest's conditions, if any can. Its other columns are empty. */
function fieldsFor({ contests }: Simulated, { eligible = [] }: Contest): Fields {
  const headings = new Map(
    contests.flatMap((contest) => contest.eligible ?? []).map(({ column }) => [groupKey(column), column]),
  );
  const valuesIn = (key: string): string[] => {
    const own = eligible.filter(({ column }) => groupKey(column) === key);
    const barred = new Set(own.flatMap(({ has, values }) => (has === 'none' ? values.map(groupKey) : [])));
    return own.flatMap(
      ({ has, values }) => (has === 'any' && values.find((value) => !barred.has(groupKey(value)))) || [],
    );
  };
  return Object.fromEntries([...headings].map(([key, heading]) => [heading, valuesIn(key)]));
}

/** One for each group; or, where contests have conditions, also for each way to meet them. All may vote on something. */
function kindsOfVoter(definition: Simulated): Pick<Voter, 'group' | 'fields'>[] {
  const named = [...definition.styles, ...definition.units].flatMap(({ id, groups }) =>
    groups.length > 0 ? groups : [id],
  );
  const groups = [...new Set(named)].filter((group) => Object.values(placeOfGroup(definition, group)).every(Boolean));
  if (groups.length === 0)
    fail('malformed', 'No group of voters has both a style and a reporting unit in this definition.');
  if (!hasOwnSets(definition)) return groups.map((group) => ({ group }));
  const styleOf = new Map(groups.map((group) => [group, placeOfGroup(definition, group).style ?? '']));
  const kinds = definition.contests.flatMap((contest, index) => {
    const styles = stylesWith(definition, contest.id);
    const own = groups.filter((group) => styles.has(styleOf.get(group) ?? ''));
    const fields = fieldsFor(definition, contest);
    const [isMet] = eligibilityUnder({ contests: [contest] })({ fields });
    return isMet && own.length > 0 ? [{ group: at(own, index % own.length), fields }] : [];
  });
  if (kinds.length === 0) fail('malformed', 'Nobody could meet the conditions of any contest in this definition.');
  return [...new Map(kinds.map((kind) => [JSON.stringify(kind), kind])).values()];
}

/** How many made-up voters it takes for each contest to have one. */
export const fewestSimulated = (definition: Simulated): number =>
  hasOwnSets(definition) ? kindsOfVoter(definition).length : definition.styles.length;

/** Made-up voters, spread over every group that has a style and a unit, and over the contests' conditions. */
export function simulatedRoll(definition: Simulated, count: number, weighted = asksForWeights(definition)): Voter[] {
  const kinds = kindsOfVoter(definition);
  const { exactTotals, weightClasses: weights = WEIGHTS, minimumListSize } = definition;
  // Voters take the weights in runs so long that none is rare in any contest. Those left over join the last run.
  const run = exactTotals || minimumListSize === 1 ? 1 : minimumListSize * kinds.length;
  const lastRun = Math.max(0, Math.floor(count / run) - 1);
  return range(count, 1).map((number) => ({
    id: String(number),
    name: `Voter ${number}`,
    email: '',
    ...at(kinds, number % kinds.length),
    ...(weighted && { weight: at(weights, Math.min(lastRun, Math.floor((number - 1) / run)) % weights.length) }),
  }));
}
