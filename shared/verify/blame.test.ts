/** Faults that leave the result sound: the record verifies, and says who it was. */
import { describe, expect, it } from 'vitest';
import { ristretto255 as group } from '../crypto/ristretto255.ts';
import { changeElement } from '../crypto/testing/changes.ts';
import { shuffleOf } from '../tally/shuffle/state.ts';
import { recode } from '../testing/forgeries.ts';
import { answer, QUESTION } from '../testing/parties.ts';
import { openElection, PlayedElection } from '../testing/played-election.ts';

const votes = ['yes', 'yes', 'no'].map((given) => ({ question: answer(given) }));
const open = (options = {}) => openElection({ definition: { contests: [QUESTION] }, votes, ...options });

function counting() {
  const played = open().close().endCards().signBox();
  return { played, list: shuffleOf(played.state).lists[0] };
}

async function expectSound(played, ...blamed) {
  expect(await played.record().verify()).toMatchObject({
    ok: true,
    blamed: blamed.map(([party, message]) => ({ party, message: expect.stringMatching(message) })),
    result: { contests: [{ total: { yes: 2, no: 1 } }] },
  });
}

const changeVote = ({ output, proof }) => ({ output: changeElement(group, output, 3), proof });

describe('a record verifies and blames the guardian', () => {
  it('whose bad shuffle was cut from the chain', async () => {
    const { played, list } = counting();
    await played.shuffle(list, 'guardian-1');
    const shuffle = await played.shuffle(list, 'guardian-2', { alter: changeVote });
    played.post('guardian-3', 'shuffle-complaint', { list: 0, shuffle });
    await played.shuffle(list, 'guardian-3', { keep: 1 });
    await played.count(['guardian-1', 'guardian-3', 'guardian-4']);
    await expectSound(played, ['guardian-2', `Entry ${shuffle}: The proof of shuffle fails`]);
  });

  it('and not those who shuffled and decrypted its output correctly', async () => {
    const { played, list } = counting();
    await played.shuffle(list, 'guardian-1', { alter: changeVote });
    for (const id of ['guardian-2', 'guardian-3']) await played.shuffle(list, id);
    await played.decrypt(list, 'guardian-2');
    const honest = played.guardians.slice(1);
    for (const [keep, id] of honest.entries()) await played.shuffle(list, id, { keep });
    for (const id of honest) await played.decrypt(list, id);
    await expectSound(await played.publish(), ['guardian-1', /proof of shuffle/]);
  });

  it('whose decryption is bad', async () => {
    const { played, list } = counting();
    for (const id of played.quorum) await played.shuffle(list, id);
    await played.decrypt(list, 'guardian-1', ({ shares, proof }) => ({
      shares: changeElement(group, shares, 0),
      proof,
    }));
    played.post('server', 'decryption-request', { list: 0 });
    await expectSound(await played.count(played.guardians), ['guardian-1', /not proven/]);
  });

  it('whose complaint is false', async () => {
    const { played, list } = counting();
    played.post('guardian-4', 'shuffle-complaint', { list: 0, shuffle: await played.shuffle(list, 'guardian-1') });
    await expectSound(await played.count(), ['guardian-4', /a correct shuffle/]);
  });

  it('that was down', async () => {
    const { played } = counting();
    played.post('server', 'mix-turn', { list: 0, keep: 0, guardian: 'guardian-1' });
    await expectSound(await played.count(played.guardians.slice(1)), ['guardian-1', /absent/]);
  });

  it('but not one that was only slow', async () => {
    const { played } = counting();
    played.post('server', 'mix-turn', { list: 0, keep: 0, guardian: 'guardian-3' });
    await expectSound(await played.count());
  });
});

describe('a stopped ceremony', () => {
  function stopped(change) {
    const played = new PlayedElection().share((own, id) => (id === 'guardian-2' ? { ...own, ...change(own) } : own));
    played.post('guardian-3', 'key-complaint', played.receive('guardian-3'));
    return played.record().verify();
  }

  it('names both ends of a bad share, since nobody else can open it', async () => {
    expect(await stopped(({ shares }) => ({ shares: shares.with(2, shares[0]) }))).toMatchObject({
      ok: false,
      fingerprint: null,
      failures: [{ check: 'complete', message: expect.stringMatching(/was stopped/) }],
      blamed: [{ party: 'guardian-2' }, { party: 'guardian-3' }],
    });
  });

  it('names only the author of a fault that anyone can see', async () => {
    const report = await stopped(({ proof }) => ({ proof: recode(proof, (bytes) => changeElement(group, bytes, 0)) }));
    expect(report).toMatchObject({ failures: [{ check: 'ceremony', party: 'guardian-2' }], blamed: [] });
  });
});
