import { expect, test } from 'vitest';
import { playedSeat } from '@tabella/service/testing/played-seat';
import { RollChange } from '@tabella/shared/api/registrar';
import { contributionsOf } from '@tabella/shared/board/state';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { ristretto255 as group } from '@tabella/shared/crypto/ristretto255';
import { changeElement } from '@tabella/shared/crypto/testing/changes';
import { simulatedRoll } from '@tabella/shared/election/simulated-roll';
import { recode } from '@tabella/shared/testing/forgeries';
import { QUESTION } from '@tabella/shared/testing/parties';
import { PlayedElection } from '@tabella/shared/testing/played-election';
import { RegisterStore } from './register-store.ts';
import { Register } from './register.ts';
import { RegistrarConduct } from './registrar-conduct.ts';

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

  const conductFor = (seat, storage) => new RegistrarConduct(seat, new Register(new RegisterStore(storage, 'test')));
  const { seat } = await playedSeat(played, 'registrar', conductFor);
  await seat.copy.catchUp();
  const { register } = seat.conduct;
  await register.accept(RollChange.parse({ id: 'first', add: simulatedRoll(played.manifest, 1) }), played.state);
  const [issuing] = await seat.copy.read((state) => seat.conduct.duties(state));
  await expect(issuing.run()).rejects.toThrow(cause);
  expect(register.links).toEqual([]);
});
