import { expect, test } from 'vitest';
import { seededRandom } from './random.ts';
import { ristretto255 as group } from './ristretto255.ts';

test('doubles are encoded as each would be alone, the identity among them', () => {
  const points = group.fromUniform(seededRandom('doubles')(200 * group.uniformLength));
  // A point less its own decoding is the identity, often as another member of its coset.
  const identities = group.divide(points, group.decode(group.encode(points)));
  const all = group.join([identities, points, group.decode(group.identity)]);
  expect(group.encodeSquares(all)).toEqual(group.encode(group.multiply(all, all)));
  expect(group.encodeSquares([])).toHaveLength(0);
});
