import { expect, test } from 'vitest';
import { RollChange } from '@tabella/shared/api/registrar';
import { MAX_TOTAL_WEIGHT } from '@tabella/shared/count/weight';
import { seededRandom } from '@tabella/shared/crypto/random';
import { playedFollower } from '@tabella/shared/party/testing/played-follower';
import { QUESTION } from '@tabella/shared/testing/parties';
import { PlayedLink } from '@tabella/shared/testing/played-link';
import { CardIssuer } from '../card-issuer.ts';
import { Register } from '../register/register.ts';
import { RegisterStore } from '../store/register-store.ts';
import { certifiedTermsUnder } from './certified-terms.ts';
import { planBatch } from './plan-batch.ts';
import { consentTo } from './roll-consent.ts';

const lift = { ...QUESTION, id: 'lift', eligible: [{ column: 'House', has: 'any', values: ['A'] }] };
const played = new PlayedLink({ weights: ['0.5', '1.5'], definition: { contests: [QUESTION, lift] } });
const owner = (id, weight, house) => ({ id, name: id, email: '', group: '', weight, fields: { House: [house] } });
const add = [owner('1', '0.5', 'A'), owner('2', '1.5', 'B')];

test('the operator sees each voter’s weight and contests, and the question has their sum', () => {
  expect(add.map(certifiedTermsUnder(played.manifest))).toEqual([
    ['weight 0.5, counted as 0.5', 'contests question, lift'],
    ['weight 1.5, counted as 1.5', 'contests question'],
  ]);
  const { message } = consentTo(played.state, { id: 'first', hash: 'ab', add, replace: [], revoke: [] });
  expect(message).toContain('Their weights add up to 2.0, and the greatest is 1.5.');
});

test('no batch brings the weights beyond the total that the board takes', async () => {
  const handlerFor = (follower, storage) => new CardIssuer(follower, new Register(new RegisterStore(storage, 'test')));
  const { register } = (await playedFollower(played, 'registrar', handlerFor)).follower.handler;
  await register.accept(RollChange.parse({ id: 'first', add }), played.state);
  const skippedWith = (room) => {
    const state = { ...played.state, totalWeight: MAX_TOTAL_WEIGHT - room };
    const plans = planBatch(register, register.change('first'), state, seededRandom('batch'));
    return plans.flatMap(({ skipped }) => skipped ?? []);
  };
  expect([4, 3, 0].map(skippedWith)).toEqual([[], ['too-heavy'], ['too-heavy', 'too-heavy']]);
});
