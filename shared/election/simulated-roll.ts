import { at, range } from '../lists.ts';
import { fail } from '../refusal.ts';
import { placeOfGroup, type Definition } from './definition.ts';
import type { Voter } from './roll.ts';

/** Whether this could be a voter of `simulatedRoll`: it says nothing of a person, and no card can reach one. */
export function isMadeUp({ id, name, email, postal, birthDate }: Voter): boolean {
  return /^\d+$/.test(id) && name === `Voter ${id}` && email === '' && !postal && !birthDate;
}

/** Made-up voters, spread over every group that the definition has a style and a unit for. */
export function simulatedRoll(definition: Definition, count: number): Voter[] {
  const named = [...definition.styles, ...definition.units].flatMap(({ id, groups }) =>
    groups.length > 0 ? groups : [id],
  );
  const groups = [...new Set(named)].filter((group) => Object.values(placeOfGroup(definition, group)).every(Boolean));
  if (groups.length === 0)
    fail('malformed', 'No group of voters has both a style and a reporting unit in this definition.');
  return range(count, 1).map((number) => ({
    id: String(number),
    name: `Voter ${number}`,
    email: '',
    group: at(groups, number % groups.length),
  }));
}
