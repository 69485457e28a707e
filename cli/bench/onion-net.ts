import { backend } from '@tabella/native/backend';
import { toHex } from '@tabella/shared/crypto/bytes';
import type { Kem, KemName } from '@tabella/shared/crypto/kem';
import { systemRandom } from '@tabella/shared/crypto/random';
import { range } from '@tabella/shared/lists';
import type { OnionRoute } from '@tabella/shared/tally/trip-wires/onion/route';

export const AUDITORS = 2;
const GUARDIANS = 4;

interface Net {
  readonly kem: Kem;
  readonly route: OnionRoute;
  readonly stageSeeds: readonly Uint8Array[];
  readonly repetitionSeeds: readonly Uint8Array[];
}

/** The mix net of `npm start`, with every key's seed, for the plaintext of one referendum. */
export function benchNet(name: KemName): Net {
  const kem = backend.kem(name);
  const seeds = (count: number): Uint8Array[] => range(count).map(() => systemRandom(32));
  const [stageSeeds, repetitionSeeds] = [seeds(AUDITORS + GUARDIANS), seeds(AUDITORS)];
  const route: OnionRoute = {
    kem: name,
    fingerprint: toHex(systemRandom(32)),
    style: 'all',
    unit: null,
    plaintextLength: 3,
    stageKeys: stageSeeds.map((seed) => kem.keyPair(seed).publicKey),
    repetitionKeys: repetitionSeeds.map((seed) => kem.keyPair(seed).publicKey),
  };
  return { kem, route, stageSeeds, repetitionSeeds };
}
