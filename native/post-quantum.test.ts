import { expect, it } from 'vitest';
import { portableBackend } from '@tabella/shared/crypto/backend';
import { concat, toHex, toLittleEndian } from '@tabella/shared/crypto/bytes';
import { identityFromSeed, verifyBoth } from '@tabella/shared/crypto/identity';
import { KemName } from '@tabella/shared/crypto/kem';
import { PORTABLE_KEMS } from '@tabella/shared/crypto/kems';
import { integerSource, seededRandom } from '@tabella/shared/crypto/random';
import { SMALL_ORDER_POINTS, testKemVectors } from '@tabella/shared/crypto/testing/kem-vectors';
import { range } from '@tabella/shared/lists';
import { addLayer, peelBatch } from '@tabella/shared/tally/trip-wires/onion/layers';
import { nativeKem } from './native-kem.ts';
import { addon, describeWithAddon, native } from './testing/addon.ts';

const random = seededRandom('native post-quantum');
const below = integerSource(random);
const withEnd = (bytes, end) => concat([bytes.subarray(0, -end.length), end]);
const flipped = (bytes, index = below(bytes.length)) => bytes.with(index, bytes[index] ^ (1 << below(8)));
const asText = (value) => JSON.stringify(value, (_, inner) => (inner instanceof Uint8Array ? toHex(inner) : inner));

/** What both back ends give, which must be the same. */
function agreed(compute) {
  const portable = compute(portableBackend);
  expect(asText(compute(native))).toBe(asText(portable));
  return portable;
}

describeWithAddon('the native KEMs', () => {
  testKemVectors((name) => nativeKem(new addon.NativeKem(name), PORTABLE_KEMS[name]));

  it.each(KemName.options)('%s gives the portable bytes, for damaged ciphertexts too', (name) => {
    const { coinsLength, ciphertextLength } = native.kem(name);
    const [seed, coins] = [random(32), [random(coinsLength), random(coinsLength)]];
    const { publicKey, secretKey } = agreed((backend) => backend.kem(name).keyPair(seed));
    const [{ ciphertext, secret }] = agreed((backend) => backend.kem(name).encapsulate(publicKey, coins));
    const ciphertexts = [
      ciphertext,
      ciphertext.subarray(1),
      ...[0, ciphertextLength - 60, ciphertextLength - 1, undefined].map((index) => flipped(ciphertext, index)),
      random(ciphertextLength),
      ...[0, 255].map((byte) => new Uint8Array(ciphertextLength).fill(byte)),
    ];
    expect(agreed((backend) => backend.kem(name).decapsulate(secretKey, ciphertexts))[0]).toEqual(secret);
    expect(native.kem(name).decapsulate(secretKey, [])).toEqual([]);
    expect(() => native.kem(name).decapsulate(secretKey.subarray(1), [ciphertext])).toThrow(/length/);
  });

  it('X-Wing agrees on every kind of point, and fails where the X25519 secret is all zeros', () => {
    const { publicKey, secretKey } = native.kem('x-wing').keyPair(random(32));
    const [{ ciphertext }] = native.kem('x-wing').encapsulate(publicKey, [random(64)]);
    const open = (points) => {
      const ciphertexts = points.map((point) => withEnd(ciphertext, point));
      return agreed((backend) => backend.kem('x-wing').decapsulate(secretKey, ciphertexts));
    };
    expect(open(SMALL_ORDER_POINTS).filter(Boolean)).toEqual([]);
    const unreduced = [2n ** 255n - 10n, 2n ** 256n - 1n].map((u) => toLittleEndian(u, 32));
    expect(open([...unreduced, ...range(16).map(() => random(32))])).not.toContain(undefined);

    // 2 is on the twist, and 4 and 6 are on the curve. A long batch takes the addon's table.
    const coins = range(32).map(() => random(64));
    for (const key of [publicKey, ...[2n, 4n, 6n].map((u) => withEnd(publicKey, toLittleEndian(u, 32)))]) {
      agreed((backend) => backend.kem('x-wing').encapsulate(key, coins));
    }
  });
});

describeWithAddon('native peeling', () => {
  it.each(KemName.options)('with %s keeps and drops the same onions as the portable code', (name) => {
    const kem = native.kem(name);
    const { publicKey, secretKey } = kem.keyPair(random(32));
    const route = { fingerprint: 'f'.repeat(64), style: 'all', unit: 'north' };
    const insides = [random(70), random(70)];
    const made = kem.encapsulate(publicKey, [random(kem.coinsLength), random(kem.coinsLength)]);
    const [first, last] = made.map((each, index) => addLayer(route, 3, each, insides[index]));
    const bad = [
      ...[0, kem.ciphertextLength, first.length - 1].map((index) => flipped(first, index)),
      addLayer(route, 2, made[0], insides[0]),
      addLayer({ ...route, unit: null }, 3, made[0], insides[0]),
    ];
    if (name === 'x-wing') {
      // Its sender knows what the combiner gives for an all-zero secret, so only the check of that secret drops it.
      const ciphertext = withEnd(made[0].ciphertext, new Uint8Array(32));
      const secret = new addon.NativeKem(name).decapsulate(secretKey, ciphertext).subarray(1);
      bad.push(addLayer(route, 3, { ciphertext, secret }, insides[0]));
    }
    const peel = (onions) => (backend) =>
      peelBatch(backend.kem(name), route, 3, secretKey, concat(onions), first.length);
    expect(agreed(peel([first, ...bad, last]))).toEqual(concat(insides));
    expect(peel([])(native)).toHaveLength(0);
    expect(() => peel([first.subarray(1)])(native)).toThrow(/whole/);
  });
});

describeWithAddon('native ML-DSA', () => {
  it('gives an authority the same keys and signatures', () => {
    const [seed, message] = [random(32), random(100)];
    const { keys, signature } = agreed((backend) => {
      const identity = identityFromSeed(seed, backend);
      return { keys: identity.keys, signature: identity.signBoth(message, seededRandom('coins')) };
    });
    const verdicts = (backend) =>
      [message, flipped(message, 0)].map((each) => verifyBoth(keys, each, signature, backend));
    expect(agreed(verdicts)).toEqual([true, false]);
  });

  it('gives the portable bytes, and refuses what that refuses', () => {
    const [seed, message, coins] = [random(32), random(100), random(32)];
    const publicKey = agreed(({ mlDsa }) => mlDsa.publicKey(seed));
    const signature = agreed(({ mlDsa }) => mlDsa.sign(seed, message, coins));
    const good = { publicKey, message, signature };

    // The hints are the last 61 bytes: 55 places, then where each of the 6 rows ends. They have one spelling.
    const hints = signature.length - 61;
    const used = signature.at(-1);
    expect(Math.min(signature[hints + 55] - 1, 55 - used)).toBeGreaterThan(0);
    const signatures = [
      signature.with(hints, signature[hints + 1]).with(hints + 1, signature[hints]),
      signature.with(hints + used, 1),
      signature.with(hints + used, signature[hints + used - 1]).with(-1, used + 1),
      ...range(6).flatMap((row) => [0, 56, 255].map((end) => signature.with(hints + 55 + row, end))),
      withEnd(signature, Uint8Array.from([...range(55), 55, 55, 55, 55, 55, 255])),
      ...range(8).map(() => flipped(signature)),
      ...[0, 255].map((byte) => new Uint8Array(signature.length).fill(byte)),
      signature.subarray(1),
      concat([signature, Uint8Array.of(0)]),
    ];
    const bad = [
      ...signatures.map((changed) => ({ ...good, signature: changed })),
      ...[flipped(publicKey), publicKey.subarray(1), new Uint8Array()].map((key) => ({ ...good, publicKey: key })),
      ...[flipped(message), new Uint8Array()].map((changed) => ({ ...good, message: changed })),
    ];
    expect(agreed(({ mlDsa }) => [good, ...bad].map(mlDsa.verify))).toEqual([true, ...bad.map(() => false)]);
  });
});
