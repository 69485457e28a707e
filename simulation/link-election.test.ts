import { expect, onTestFinished, test } from 'vitest';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { startInProcess } from './installation.ts';

const definition = { title: 'Bridge', casting: 'link', contests: [QUESTION], minimumListSize: 1 };

async function holdElection(parties, invited, beforeCount = (_election) => undefined) {
  const site = await startInProcess(parties);
  onTestFinished(() => site.stop());
  const election = await site.createElection({ definition, voters: 4, sample: true, invited });
  await election.vote(election.cards[0], [answer('no')]);
  await Promise.all(['yes', 'no', 'yes'].map((given, index) => election.vote(election.cards[index], [answer(given)])));
  beforeCount(election);
  const result = await election.count();
  expect(await election.verify()).toMatchObject({ ok: true, ballots: 3, superseded: 1, blamed: [], result });
  expect(result.contests[0].total).toMatchObject({ yes: 2, no: 1 });
  return election;
}

test("an election by link with the installation's guardians counts each voter's last ballot", async () => {
  await holdElection({ guardians: 2 }, false);
});

test('two of three invited guardians count it in three visits, one at a time', async () => {
  const { guardians } = await holdElection({ guardians: 0, laptops: 3 }, true, (held) =>
    held.guardians.lose('guardian-2'),
  );
  expect(guardians.countVisits).toEqual(['guardian-1', 'guardian-3', 'guardian-1']);
});
