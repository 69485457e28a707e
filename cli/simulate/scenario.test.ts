import { expect, test } from 'vitest';
import { packagePath } from '@tabella/native/package-root';
import { scenarioOf } from './scenario.ts';

test.each([
  ['post-quantum', 9, 2],
  ['post-quantum', 4, 5],
  ['post-quantum', 20, 5],
  ['ristretto255', 9, 5],
])('with %s, %i voters in four lists are simulated with a minimum of %i', async (suite, voters, minimum) => {
  const { definition } = await scenarioOf({ election: packagePath('examples', 'every-contest.json'), suite, voters });
  expect(definition.minimumListSize).toBe(minimum);
});
