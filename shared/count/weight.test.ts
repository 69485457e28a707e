import { expect, test } from 'vitest';
import { classOf, inRollUnit, readWeight, rollUnitIn, scaleOf, wholeWeight } from './weight.ts';

test.each([
  [['0.4167', '0.6250', '1'], [4167, 6250, 10_000], '2.0417'],
  [['12.5%', '25%', '62.5%'], [1, 2, 5], '100.0%'],
  [['1/3', '1/6', '0.5'], [2, 1, 3], '6/6'],
  [['250/1000', '500/1000'], [1, 2], '750/1000'],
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

test.each([
  [['1', '2'], '12.33333', '12.33333'],
  [['0.5', '1'], '12.33333', '6.166665'],
  [['0.5', '1'], '12.00000', '6.0'],
  [['25%', '50%'], '0.50000', '12.5%'],
  [['20/100', '40/100'], '1.25000', '25.00/100'],
])('with the weights %j, a part of a vote such as %s is exactly %s', (weights, whole, shown) => {
  expect(inRollUnit(scaleOf(weights), whole)).toBe(shown);
});

test.each([
  ['en', ['1.250', '0.001'], 1_234_250, '1,234.250'],
  ['de', ['1.250', '0.001'], 1_234_250, '1.234,250'],
  ['de', ['12.5%', '0.5%'], 25, '12,5\u00a0%'],
  ['en', ['1/10000', '7/10000'], 6667, '6667/10000'],
  ['fr', ['0.000000000000000001'], 10_000_000_000, '0,000000010000000000'],
])('in %s, on a roll with %j, the whole weight %i reads %s', (locale, weights, whole, shown) => {
  expect(rollUnitIn(locale, scaleOf(weights))(whole)).toBe(shown);
});
