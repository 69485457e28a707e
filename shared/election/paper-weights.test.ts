import { expect, test } from 'vitest';
import { exposureOf } from './paper-weights.ts';

const TERMS = { weights: { scale: '1/1', notation: 'decimal' }, minimumListSize: 5 };
const QUESTION = { id: 'fee', kind: 'referendum' };
const TWO_CLASSES = [...Array(10).fill(1), ...Array(10).fill(3)];

const paper = (valid, yes) => ({
  ...{ type: 'paper', contest: 'fee', source: 'Post', withoutCard: 0, valid, blank: 0, invalid: 0 },
  weight: { totals: [{ id: 'yes', counts: [yes] }] },
});

test.each([
  ['all of two large classes', TWO_CLASSES, [], paper(20, 9), undefined],
  ['half of them', TWO_CLASSES, [], paper(10, 9), 'rare-weights'],
  ['one ballot more', TWO_CLASSES, [paper(19, 9)], paper(20, 12), 'few-changed'],
  ['five more, of unknown weights', TWO_CLASSES, [paper(15, 9)], paper(20, 12), 'changed-weights'],
  ['a vote that changes sides', TWO_CLASSES, [paper(20, 9)], paper(20, 12), 'changed-weights'],
  ['the same among equal weights', Array(20).fill(3), [paper(20, 9)], paper(20, 12), undefined],
])('paper figures by weight: %s', (_, voters, earlier, next, exposure) => {
  expect(exposureOf(TERMS, QUESTION, earlier, next, { voters })).toBe(exposure);
});
