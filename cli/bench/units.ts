/** Costs as multiples of a reference operation, which lets figures from different machines be compared. */
import { constants, createPublicKey, publicEncrypt } from 'node:crypto';
import { toBase64Url, toBigEndian } from '@tabella/shared/crypto/bytes';
import type { Group } from '@tabella/shared/crypto/group';
import { systemRandom } from '@tabella/shared/crypto/random';
import { randomScalar, randomScalars } from '@tabella/shared/crypto/scalars';
import { cpuTime } from './benchmark.ts';

/** Does the reference operation for a millisecond or two, and says how many times. */
export type TimeUnit = () => number;

/** The time given to the unit, as a share of the time that the work takes. */
const UNIT_SHARE = 0.2;

/** One constant-time multiplication of a variable base. In the native ristretto255, that is dalek's own. */
export function multiplicationUnit(group: Group): TimeUnit {
  const count = 64;
  const bases = group.fromUniform(systemRandom(count * group.uniformLength));
  const exponents = randomScalars(group.scalars, systemRandom, count);
  return () => group.pow(bases, exponents).length;
}

/**
 * One full-size exponentiation by OpenSSL, reached as a raw RSA operation with the group's prime for a modulus.
 * Diffie-Hellman would flatter us: it is slower, and some versions add a second exponentiation to check the key.
 */
export function opensslUnit(group: Group): TimeUnit {
  const { order, bits } = group.scalars;
  const spell = (value: bigint): string => toBase64Url(toBigEndian(value, group.elementLength));
  const exponent = randomScalar(group.scalars, systemRandom) | (1n << BigInt(bits - 1)) | 1n;
  const key = createPublicKey({ format: 'jwk', key: { kty: 'RSA', n: spell(2n * order + 1n), e: spell(exponent) } });
  const base = group.encode(group.fromUniform(systemRandom(group.uniformLength)));
  return () => {
    publicEncrypt({ key, padding: constants.RSA_NO_PADDING }, base);
    return 1;
  };
}

export interface Cost<T> {
  readonly result: T;
  readonly milliseconds: number;
  readonly unitMilliseconds: number;
}

/** Times some work, and the unit in between its group operations, so that a change in the machine's speed meets both. */
export function costOf<T>(group: Group, unit: TimeUnit, work: (group: Group) => T): Cost<T> {
  const start = cpuTime();
  let [units, unitTime] = [0, 0];
  function catchUp(): void {
    const paused = cpuTime();
    const owed = UNIT_SHARE * (paused - start - unitTime) - unitTime;
    if (owed <= 0 && units > 0) return;
    do units += unit();
    while (cpuTime() - paused < owed);
    unitTime += cpuTime() - paused;
  }

  const interleaved = new Proxy(group, {
    get(target, name: keyof Group) {
      catchUp();
      return target[name];
    },
  });
  const result = work(interleaved);
  catchUp();
  return { result, milliseconds: cpuTime() - start - unitTime, unitMilliseconds: unitTime / units };
}
