/** 256 bits as a member of L(130, 130), for both kinds of NTRU. The paper names that set, but no encoding. */
import type { Coins } from '../toolbox/coins.ts';
import { ternary } from '../toolbox/samplers.ts';
import { pack, unpack, type Vector } from '../toolbox/vectors.ts';

export const MESSAGE_BYTES = 32;
const BITS = 8 * MESSAGE_BYTES;
const dm = 130;

/**
 * A coefficient is not zero where its bit is set. The next one says whether all bits were flipped, so that at least
 * half are set and the remaining coefficients have room to make up the weight. The signs are random.
 */
export function toTernary(message: Uint8Array, n: number, coins: Coins): Vector {
  const bits = unpack(message, 1);
  const ones = bits.reduce((sum, bit) => sum + bit);
  const flipped = ones < BITS / 2 ? 1 : 0;
  const weight = flipped ? BITS - ones + 1 : ones;
  const support = [...bits.map((bit) => bit ^ flipped), flipped, ...ternary(coins, n - BITS - 1, 2 * dm - weight, 0)];
  const signs = ternary(coins, 2 * dm, dm, dm);
  let next = 0;
  return new Int32Array(support).map((used) => used && signs[next++]!);
}

export function fromTernary(m: Vector): Uint8Array {
  const flipped = m[BITS] !== 0;
  return pack(
    m.subarray(0, BITS).map((coefficient) => Number((coefficient !== 0) !== flipped)),
    1,
  );
}
