/** The operations of Table 3 in the paper on a JavaScript voting client. This file runs in Node and in a browser. */
import type { Backend } from '@tabella/shared/crypto/backend';
import { equalBytes } from '@tabella/shared/crypto/bytes';
import { decodeTrusted, power, type Elements, type Group } from '@tabella/shared/crypto/group';
import type { Platform } from '@tabella/shared/crypto/platform';
import { prove, verifyProof, type Statement } from '@tabella/shared/crypto/preimage-proof';
import { systemRandom as random } from '@tabella/shared/crypto/random';
import { rsaVoterKeys } from '@tabella/shared/crypto/rsa';
import { randomScalar, randomScalars, SHORT_BITS } from '@tabella/shared/crypto/scalars';
import { ed25519VoterKeys, type VoterKeyPair, type VoterKeyScheme } from '@tabella/shared/crypto/voter-key';
import type { Figures } from './benchmark.ts';

export interface Setting {
  readonly platform: Platform;
  readonly backend: Backend;
  /** In milliseconds. */
  readonly clock: () => number;
  readonly rsaKeys: VoterKeyPair;
  readonly quick: boolean;
}

/** Each operation returns something truthy unless it went wrong. */
type Operations = Record<string, () => unknown>;

const BATCHES = 5;
const BATCH_MILLISECONDS = 30;
const PBKDF2_ROUNDS = 1000;

function symmetric(platform: Platform): Operations {
  const [key, nonce, message] = [random(32), random(12), random(32)];
  const ciphertext = platform.encryptAesGcm(key, nonce, message);
  return {
    sha256: () => platform.sha256(message),
    hmac: () => platform.hmacSha256(key, message),
    pbkdf2: () => platform.pbkdf2Sha256(key, nonce, PBKDF2_ROUNDS),
    'aes-encrypt': () => platform.encryptAesGcm(key, nonce, message),
    'aes-decrypt': () => platform.decryptAesGcm(key, nonce, ciphertext),
  };
}

/** With no fixed-base tables, as in the paper. */
function elGamal(name: string, group: Group, bits: number): Operations {
  const g = decodeTrusted(group, group.generator);
  const secret = randomScalars(group.scalars, random, 1, bits);
  const key = group.pow(g, secret);
  const message = group.fromUniform(random(group.uniformLength));
  function encrypt(): [Elements, Elements] {
    const r = randomScalars(group.scalars, random, 1, bits);
    return [group.pow(g, r), group.multiply(message, group.pow(key, r))];
  }
  const [a, b] = encrypt();
  const expected = group.encode(message);
  return {
    [`${name}-encrypt`]: () => group.encode(group.join(encrypt())),
    [`${name}-decrypt`]: () => equalBytes(group.encode(group.divide(b, group.pow(a, secret))), expected),
  };
}

function schnorr(name: string, group: Group): Operations {
  const witness = randomScalar(group.scalars, random, SHORT_BITS);
  const statement: Statement = {
    label: 'key-proof',
    context: ['bench'],
    witnesses: ['short'],
    equations: [{ image: [power(group, group.generator, witness, SHORT_BITS)], terms: [[group.generator, 0]] }],
  };
  const proof = prove(group, statement, [witness], random);
  return {
    [`${name}-prove`]: () => prove(group, statement, [witness], random),
    [`${name}-verify`]: () => verifyProof(group, statement, proof, random) === undefined,
  };
}

function signatures(name: string, scheme: VoterKeyScheme, { privateKey, publicKey }: VoterKeyPair): Operations {
  const message = random(32);
  const check = { publicKey, message, signature: scheme.sign(privateKey, message, random) };
  return {
    [`${name}-sign`]: () => scheme.sign(privateKey, message, random),
    [`${name}-verify`]: () => scheme.verify([check], random)[0],
  };
}

/** Milliseconds for each operation: the mean of its fastest batch, which is the one that was disturbed least. */
export function timePrimitives({ platform, backend, clock, rsaKeys, quick }: Setting): Figures {
  const [modp, ristretto] = [backend.group('modp-2048'), backend.group('ristretto255')];
  const ed25519 = ed25519VoterKeys(backend);
  const operations = {
    ...symmetric(platform),
    ...elGamal('elgamal-full', modp, modp.scalars.bits),
    ...elGamal('elgamal-short', modp, SHORT_BITS),
    ...schnorr('schnorr', modp),
    ...signatures('rsa', rsaVoterKeys(2048), rsaKeys),
    ...elGamal('ristretto-elgamal', ristretto, ristretto.scalars.bits),
    ...schnorr('ristretto-schnorr', ristretto),
    ...signatures('ed25519', ed25519, ed25519.generate(random)),
  };

  function timeBatch(name: string, operation: () => unknown): number {
    const start = clock();
    let count = 0;
    // The clock is read ever more rarely, since reading it costs as much as a hash.
    do {
      for (const end = 2 * count + 1; count < end; count++) if (!operation()) throw new Error(`${name} went wrong`);
    } while (clock() - start <= (quick ? 0 : BATCH_MILLISECONDS));
    return (clock() - start) / count;
  }

  const timings = Object.entries(operations).map(([name, operation]): [string, number] => {
    const batches = Array.from({ length: quick ? 1 : BATCHES }, () => timeBatch(name, operation));
    return [`${name}-ms`, Math.min(...batches)];
  });
  return Object.fromEntries(timings);
}
