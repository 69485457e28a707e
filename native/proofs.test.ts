import { expect, test } from 'vitest';
import { portableBackend } from '@tabella/shared/crypto/backend';
import { concat, split, toHex } from '@tabella/shared/crypto/bytes';
import { combineShares, decryptShares, verifyShares } from '@tabella/shared/crypto/decryption';
import { GROUP_NAMES, power } from '@tabella/shared/crypto/group';
import { seededRandom } from '@tabella/shared/crypto/random';
import { randomScalar, randomScalars } from '@tabella/shared/crypto/scalars';
import { evaluate } from '@tabella/shared/crypto/sharing';
import { shuffle, verifyShuffle } from '@tabella/shared/crypto/shuffle';
import { range } from '@tabella/shared/lists';
import { describeWithAddon, native } from './testing/addon.ts';

const random = seededRandom('proofs');
const names = { fingerprint: 'an election', author: 'a guardian', list: 0 };

/** A list encrypted under keys that are shared 2 of 3. */
function encrypted(group, count, width) {
  const polynomials = range(width).map(() => range(2).map(() => randomScalar(group.scalars, random)));
  const keys = polynomials.map(([secret]) => power(group, group.generator, secret));
  const r = randomScalars(group.scalars, random, count, 256);
  const messages = keys.map(() => group.fromUniform(random(count * group.uniformLength)));
  const bs = keys.map((key, index) => group.multiply(messages[index], group.powBase(key, r)));
  return {
    keys,
    list: { bytes: group.encode(group.join([group.powBase(group.generator, r), ...bs])), count, width },
    plaintexts: group.encode(group.join(messages)),
    secretsOf: (x) => polynomials.map((polynomial) => evaluate(polynomial, x, group.scalars.order)),
  };
}

const flipped = (bytes, index) => bytes.with(index, bytes[index] ^ 2);

for (const name of GROUP_NAMES) {
  describeWithAddon(`proofs on ${name}`, () => {
    const groups = () => [native.group(name), portableBackend.group(name)];
    const [count, width] = name === 'ristretto255' ? [9, 2] : [2, 1];

    test('both back ends make the same shuffle, accept it, and refuse the same damage', () => {
      const { keys, list } = encrypted(native.group(name), count, width);
      const context = { ...names, keys };
      const [made, twin] = groups().map((group) => shuffle(group, context, list, seededRandom('coins')));
      expect(twin).toEqual(made);

      const verdicts = (mixed) => groups().map((group) => verifyShuffle(group, context, list, mixed, random));
      expect(verdicts(made)).toEqual([undefined, undefined]);
      const damaged = [
        { ...made, output: { ...made.output, bytes: flipped(made.output.bytes, 5) } },
        ...[5, made.proof.length >> 2, made.proof.length - 5].map((at) => ({
          ...made,
          proof: flipped(made.proof, at),
        })),
      ];
      for (const [one, other] of damaged.map(verdicts)) {
        expect(one).toBeDefined();
        expect(other).toEqual(one);
      }
    });

    test('each back end accepts the other’s decryption shares, and both recover the plaintexts', () => {
      const { list, plaintexts, secretsOf } = encrypted(native.group(name), count, width);
      const quorum = [1, 3].map((x, index) => {
        const [prover, verifier] = index === 0 ? groups() : groups().reverse();
        const context = { ...names, shareKeys: secretsOf(x).map((secret) => power(prover, prover.generator, secret)) };
        const made = decryptShares(prover, context, list, secretsOf(x), random);
        expect(verifyShares(verifier, context, list, made, random)).toBeUndefined();
        const shares = concat([prover.generator, made.shares.subarray(prover.elementLength)]);
        expect(verifyShares(verifier, context, list, { ...made, shares }, random)?.refused).toBe('invalid-proof');
        return { x, shares: made.shares };
      });
      expect(groups().map((group) => combineShares(group, list, quorum))).toEqual([plaintexts, plaintexts]);
    });

    test('a list that is long enough for every fast path keeps its plaintexts', () => {
      const group = native.group(name);
      const { keys, list, plaintexts, secretsOf } = encrypted(group, name === 'ristretto255' ? 200 : 130, 1);
      const made = shuffle(group, { ...names, keys }, list, random);
      expect(verifyShuffle(group, { ...names, keys }, list, made, random)).toBeUndefined();

      const { shares } = decryptShares(group, { ...names, shareKeys: keys }, made.output, secretsOf(0), random);
      const sorted = (bytes) => split(bytes, group.elementLength).map(toHex).sort();
      expect(sorted(combineShares(group, made.output, [{ x: 1, shares }]))).toEqual(sorted(plaintexts));
    });
  });
}
