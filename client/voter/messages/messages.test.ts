import { expect, test } from 'vitest';
import * as audit from './audit/index.ts';
import { de } from './de.ts';
import { en } from './en.ts';
import { es } from './es.ts';
import { fr } from './fr.ts';
import { it } from './it.ts';

/** For each key: the values that its text takes, and how many marks of emphasis it has. */
const slotsOf = (tree) =>
  typeof tree === 'string'
    ? (tree.match(/{{.*?}}|\*/g) ?? []).toSorted()
    : Object.fromEntries(Object.entries(tree).map(([key, inner]) => [key, slotsOf(inner)]));

test.each(Object.entries({ de, fr, it, es }))('%s has the values and the emphasis of the English', (_, messages) => {
  expect(slotsOf(messages)).toEqual(slotsOf(en));
});

test.each(['de', 'fr', 'it', 'es'])('so has %s for casting or auditing', (language) => {
  expect(slotsOf(audit[language])).toEqual(slotsOf(audit.en));
});

test('every message that stands in for another has its key, its values and its emphasis', () => {
  expect(slotsOf(en)).toMatchObject(slotsOf(audit.en.instead));
});
