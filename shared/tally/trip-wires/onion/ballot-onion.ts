/** A voter's onion. Whoever has its seed can make it again, which is how a second device audits it. */
import { hash } from '../../../crypto/hash.ts';
import type { Kem } from '../../../crypto/kem.ts';
import { at } from '../../../lists.ts';
import { encapsulateLayers, prepareLayers } from './layers.ts';
import type { OnionRoute } from './route.ts';

export const ONION_SEED_LENGTH = 32;

/** Does all that does not depend on the choice. The function that it gives works once. */
export function prepareBallot(
  kem: Kem,
  route: OnionRoute,
  card: string,
  seed: Uint8Array,
): (plaintext: Uint8Array) => Uint8Array {
  if (seed.length !== ONION_SEED_LENGTH) throw new RangeError(`An onion's seed has ${ONION_SEED_LENGTH} bytes`);
  const source = hash('onion-coins', route.fingerprint, card, seed);
  const wrap = prepareLayers(route, at(encapsulateLayers(kem, route, [source]), 0));
  return (plaintext) => at(wrap(plaintext), 0);
}

export function wrapBallot(
  kem: Kem,
  route: OnionRoute,
  card: string,
  seed: Uint8Array,
  plaintext: Uint8Array,
): Uint8Array {
  return prepareBallot(kem, route, card, seed)(plaintext);
}
