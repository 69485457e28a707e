import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { placeOfGroup } from '../election/definition.ts';
import { Contest, fieldsOf } from './contest.ts';
import { example, EXAMPLES } from './testing/examples.ts';

const names = readdirSync(EXAMPLES).flatMap((file) => (file.endsWith('.json') ? [file.slice(0, -5)] : []));
const roll = parse(readFileSync(new URL('roll.csv', EXAMPLES)), { columns: true });

test.each(names)('%s is a valid definition, and the roll fills each of its styles and units', (name) => {
  const definition = example(name);
  const places = roll.map(({ group }) => placeOfGroup(definition, group));
  expect(new Set(places.map(({ style }) => style))).toEqual(new Set(definition.styles.map(({ id }) => id)));
  expect(new Set(places.map(({ unit }) => unit))).toEqual(new Set(definition.units.map(({ id }) => id)));
});

test('every-contest has every kind', () => {
  const kinds = new Set(example('every-contest').contests.map(({ kind }) => kind));
  expect(kinds).toEqual(new Set(Contest.options.map((option) => option.shape.kind.value)));
});

test('the Neuchâtel-sized ballot has 48 codes to check', () => {
  const slots = example('neuchatel').contests.flatMap((contest) => fieldsOf(contest).map((field) => field.slots));
  expect(slots).toEqual([1, 5, 1, 41]);
});
