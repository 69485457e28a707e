import { expect, test } from 'vitest';
import { classOf, inRollUnit, readWeight, scaleOf, wholeWeight } from './weight.ts';

test.each([
  [['0.4167', '0.6250', '1'], [4167, 6250, 10_000], '2.0417'],
  [['12.5%', '25%', '62.5%'], [1, 2, 5], '100.0%'],
  [['1/3', '1/6', '0.5'], [2, 1, 3], '6/6'],
  [['200', '300'], [2, 3], '500'],
  [['0.1', '0.2'], [1, 2], '0.3'],
  [['50%', '0.25'], [2, 1], '0.75'],
])('%j are the whole weights %j, and add up to %s', (weights, wholes, total) => {
  const scale = scaleOf(weights);
  expect(weights.map((weight) => wholeWeight(scale, weight))).toEqual(wholes);
  expect(
    inRollUnit(
      scale,
      wholes.reduce((sum, whole) => sum + whole),
    ),
  ).toBe(total);
});

test.each(['', '0', '0.0', '0/3', '1/0', '-1', '1,5', '1e3', ' 1', '.5', '1.5/2', '1/2%'])(
  '"%s" is no weight',
  (text) => {
    expect(readWeight(text)).toBeUndefined();
  },
);

test('a later weight must be whole on the scale, and within the total', () => {
  const scale = scaleOf(['0.5', '1']);
  expect(['1.5', '0.75', '5000000001'].map((weight) => wholeWeight(scale, weight))).toEqual([3, undefined, undefined]);
});

test('a weight goes to its nearest class, and up from the middle', () => {
  for (const classes of [
    ['1', '2', '4'],
    ['4', '2', '1'],
  ])
    expect(['1/3', '1.49', '1.5', '3', '90'].map((weight) => classOf(classes, weight))).toEqual([
      '1',
      '1',
      '2',
      '4',
      '4',
    ]);
});
