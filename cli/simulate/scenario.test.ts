import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '@tabella/native/package-root';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { QUESTION } from '@tabella/shared/testing/parties';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { UsageError } from '../output.ts';
import { scenarioOf } from './scenario.ts';
import { simulate } from './simulate.ts';

test.each([
  ['post-quantum', 9, 2],
  ['post-quantum', 4, 5],
  ['post-quantum', 20, 5],
  ['ristretto255', 9, 5],
])('with %s, %i voters in four lists are simulated with a minimum of %i', async (suite, voters, minimum) => {
  const { definition } = await scenarioOf({ election: packagePath('examples', 'every-contest.json'), suite, voters });
  expect(definition.minimumListSize).toBe(minimum);
});

function definitionWith(settings) {
  const file = join(scratchFolder(), 'election.json');
  writeFileSync(file, JSON.stringify({ title: 'Bridge', contests: [QUESTION], ...settings }));
  return file;
}

test.each([
  [{}, {}, 'return-codes'],
  [{}, { casting: 'link' }, 'link'],
  [{ casting: 'link', delivery: 'sign-on' }, {}, 'link'],
  [{ casting: 'link', voteAgain: false }, { casting: 'return-codes' }, 'return-codes'],
  [{ casting: 'return-codes' }, { suite: 'post-quantum' }, 'cast-or-audit'],
])('a definition with %j and the options %j casts by %s', async (settings, options, casting) => {
  const { definition } = await scenarioOf({ election: definitionWith(settings), ...options });
  expect(completeDefinition(definition)).toMatchObject({ casting });
  expect(definition).not.toHaveProperty('delivery');
});

const LINK = { casting: 'link' };

test.each([
  [{}, { ...LINK, suite: 'modp-2048' }, 'needs --suite ristretto255'],
  [LINK, { suite: 'post-quantum' }, 'needs --suite ristretto255'],
  [{}, { casting: 'cast-or-audit' }, 'needs --suite post-quantum'],
  [{}, { voteAgain: 1 }, '--vote-again needs --casting link'],
  [{}, { guardiansAway: true }, '--guardians-away needs --casting link'],
  [LINK, { voteAgain: 4, voters: 3 }, 'more than the 3 who vote'],
  [{ ...LINK, voteAgain: false }, { voteAgain: 1 }, '"voteAgain": false'],
  [{ ...LINK, voteAgain: false }, { fault: 'replayed-ballot' }, '"voteAgain": false'],
  [{}, { fault: 'second-box' }, 'needs --casting link'],
  [LINK, { fault: 'bad-codes' }, 'there are no return codes'],
  [LINK, { fault: 'forked-board' }, 'See --fault second-box'],
  [LINK, { fault: 'swapped-votes' }, 'needs --suite post-quantum'],
  [LINK, { fault: 'bad-shuffle', guardiansAway: true }, 'Leave out --guardians-away'],
  [LINK, { fault: 'borrowed-code', voters: 1 }, '--voters 2 or more'],
])('a definition with %j and the options %j is refused: %s', async (settings, options, cause) => {
  const refused = simulate({ election: definitionWith(settings), ...options });
  await expect(refused).rejects.toThrow(UsageError);
  await expect(refused).rejects.toThrow(cause);
});
