import { expect, onTestFinished, test } from 'vitest';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { startInProcess } from './installation.ts';

const REFERENDUM = { title: 'Bridge', contests: [QUESTION], minimumListSize: 1 };

async function start(options) {
  const site = await startInProcess(options);
  onTestFinished(() => site.stop());
  return site;
}

async function voteAndCount(election) {
  const answers = ['yes', 'no', 'yes'];
  await Promise.all(answers.map((given, index) => election.vote(election.cards[index], [answer(given)])));
  const result = await election.count();
  expect(await election.verify()).toMatchObject({ ok: true, ballots: 3, blamed: [], result });
  expect(result.contests[0].total).toMatchObject({ yes: 2, no: 1 });
}

test.each([
  ['return codes', {}, {}],
  ['trip wires', { auditors: 2 }, { suite: 'post-quantum', tripWires: 2 }],
])('a whole election with %s gives a result that verifies', async (_, parties, suite) => {
  const site = await start(parties);
  await voteAndCount(await site.createElection({ definition: { ...REFERENDUM, ...suite }, voters: 4 }));
});

test('a guardian that the server cannot call makes its keys by pulling the board', async () => {
  const carry = async (_from, to, { path }, deliver) =>
    to === 'guardian-2' && !path.endsWith('/identity') ? Promise.reject(new Error('it has no port')) : deliver();
  const site = await start({ faults: { carry } });
  const created = site.createElection({ definition: REFERENDUM, open: false });
  const fingerprintOf = (id) => site.party(id).party.follower('test-1').copy.provisionalState.election?.fingerprint;
  await site.clock.advance(5000);
  expect(fingerprintOf('guardian-1')).toBeUndefined();
  site.party('guardian-2').party.watch('test-1');
  const { fingerprint } = await created;
  await site.clock.advance(1000);
  expect([fingerprintOf('guardian-1'), fingerprintOf('guardian-2')]).toEqual([fingerprint, fingerprint]);
});
