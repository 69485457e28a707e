import { describe, expect, test } from 'vitest';
import { backend as fastest } from '@tabella/native/backend';
import { MAX_TOTAL_WEIGHT } from '../../count/weight.ts';
import { portableBackend } from '../../crypto/backend.ts';
import { toScalars } from '../../crypto/scalars.ts';
import { range } from '../../lists.ts';
import { logarithms } from './logarithms.ts';

const powers = (group, numbers) =>
  group.encode(group.powBase(group.generator, toScalars(group.scalars, numbers.map(BigInt))));

/** With a table of its own, and a count of the steps taken. */
function counting(backend) {
  const inner = backend.group('ristretto255');
  const group = { ...inner, steps: 0 };
  group.encodeSquares = (elements) => ((group.steps += elements.length), inner.encodeSquares(elements));
  return group;
}

describe.each([fastest, portableBackend])('on the back end $name', (backend) => {
  test('every number at the edge of a step is found, and none beyond the bound', () => {
    const group = counting(backend);
    const edges = [0, 1, 2, 3, 4, 511, 512, 513, 1024].flatMap((step) => [0, 1, 511].map((rest) => step * 512 + rest));
    const bounds = { each: Math.max(...edges), together: 1 };
    expect(logarithms(group, powers(group, edges), bounds)).toEqual(edges);
    for (const beyond of [bounds.each + 1, -1])
      expect(logarithms(group, powers(group, [7, beyond]), bounds)).toBeUndefined();
  });
});

test('many totals up to the greatest weight cost little more than one', () => {
  const group = counting(fastest);
  const totals = [MAX_TOTAL_WEIGHT, ...range(300).map((index) => 222_221 * index)];
  const bounds = { each: MAX_TOTAL_WEIGHT, together: 2 * MAX_TOTAL_WEIGHT };
  expect(logarithms(group, powers(group, totals), bounds)).toEqual(totals);
  expect(group.steps).toBeLessThan(4 * Math.sqrt(MAX_TOTAL_WEIGHT));
});
