import { expect, test } from 'vitest';
import { choiceIn } from './choices.ts';

test('a contest named like a property of every object starts untouched', () => {
  expect(choiceIn({}, { id: 'constructor' })).toBeUndefined();
});
