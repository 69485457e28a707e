import { expect, test } from 'vitest';
import { matcher } from './search.ts';

test.each([
  ['zoe', 'Zoë Example'],
  ['EXAMPLE  zo', 'Zoë Example'],
  ['strasse', 'Liste Straße'],
  ['lodz', 'Lista Łódź'],
  ['dexemple', 'Personne d’Exemple'],
  ["d'exemple", 'Personne d’Exemple'],
  ['one two', 'Voter One-Two'],
  ['οδος', 'ΟΔΌΣ'],
  ['مرشح', 'مُرَشَّح أ'],
])('"%s" finds "%s"', (query, name) => {
  expect(matcher(query)(name)).toBe(true);
});

test('every word must be there, and none is a pattern', () => {
  expect(['zoe other', 'z+', '^zoe'].map((query) => matcher(query)('Zoë Example'))).toEqual([false, false, false]);
});
