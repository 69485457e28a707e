import { expect, test } from 'vitest';
import { RollChange } from '@tabella/shared/api/registrar';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { ristretto255 as group } from '@tabella/shared/crypto/ristretto255';
import { changeElement } from '@tabella/shared/crypto/testing/changes';
import { simulatedRoll } from '@tabella/shared/election/simulated-roll';
import { playedFollower } from '@tabella/shared/party/testing/played-follower';
import { contributionsOf } from '@tabella/shared/tally/shuffle/state';
import { recode } from '@tabella/shared/testing/forgeries';
import { QUESTION } from '@tabella/shared/testing/parties';
import { PlayedElection } from '@tabella/shared/testing/played-election';
import { CardIssuer } from './card-issuer.ts';
import { Register } from './register/register.ts';
import { RegisterStore } from './store/register-store.ts';

const spoilt = (text) => recode(text, (bytes) => changeElement(group, bytes, 0));
const same = (text) => text;

test.each([
  ['a false proof', spoilt, same, 'guardian-1 is at fault'],
  ['keys that do not follow from the commitments', same, spoilt, 'do not follow from the commitments'],
])('the registrar issues no card after a ceremony with %s, though all signed it', async (_, proofOf, keysOf, cause) => {
  const played = new PlayedElection({
    guardians: 1,
    definition: { contests: [QUESTION] },
    overrides: { oneMachine: true },
  }).share((own) => ({ ...own, proof: proofOf(own.proof) }));
  const keys = toBase64Url(played.task('shareKeys', { contributions: contributionsOf(played.state), number: 0 }));
  played.post('guardian-1', 'key-confirmation', { keys: keysOf(keys), codesKeys: toBase64Url(group.generator) });

  const handlerFor = (follower, storage) => new CardIssuer(follower, new Register(new RegisterStore(storage, 'test')));
  const { follower } = await playedFollower(played, 'registrar', handlerFor);
  await follower.copy.catchUp();
  const { register } = follower.handler;
  await register.accept(RollChange.parse({ id: 'first', add: simulatedRoll(played.manifest, 1) }), played.state);
  const [issuing] = await follower.copy.read((state) => follower.handler.dueJobs(state));
  await expect(issuing.run()).rejects.toThrow(cause);
  expect(register.links).toEqual([]);
});
