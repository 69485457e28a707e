/** What a ballot proves of its summed contests: every plaintext is a bit, and each contest's bits are a vote. */
import { power, type Group } from '../../crypto/group.ts';
import type { Equation, Term } from '../../crypto/preimage-proof.ts';
import type { BitRule } from '../../format/summed-bits.ts';
import { at } from '../../lists.ts';

/** One contest's part of a ballot: for each bit its key `y`, and `e = y^r · g^v`. */
export interface EncryptedBits {
  readonly rules: readonly BitRule[];
  readonly keys: readonly Uint8Array[];
  readonly cells: readonly Uint8Array[];
}

/** The first witness of the ballot's proof. Each bit's `v` and `s` follow. */
const R = 0;

const smallPowers = new Map<string, Uint8Array>();

function generatorTo(group: Group, exponent: number): Uint8Array {
  const key = `${group.name} ${exponent}`;
  const element = smallPowers.get(key) ?? power(group, group.generator, BigInt(exponent));
  smallPowers.set(key, element);
  return element;
}

/**
 * These join `a = g^r`. For each bit, the first equation fixes `v`, and the third gives `s = r(1 − v)`. The second then
 * leaves `g^v = g^(v²)`, so `v` is 0 or 1.
 */
export function bitEquations(group: Group, a: Uint8Array, contests: readonly EncryptedBits[]): Equation[] {
  const g = group.generator;
  let next = R + 1;
  return contests.flatMap(({ rules, keys, cells }) => {
    const first = next;
    next += 2 * cells.length;
    const valueOf = (bit: number): number => first + 2 * bit;
    const ofBits = cells.flatMap((e, bit): Equation[] => {
      const [y, v, s] = [at(keys, bit), valueOf(bit), valueOf(bit) + 1];
      const equation = (image: Uint8Array, ...terms: Term[]): Equation => ({ image: [image], terms });
      return [equation(e, [y, R], [g, v]), equation(e, [e, v], [y, s]), equation(a, [a, v], [g, s])];
    });
    const ofRules = rules.map(({ terms, total }): Equation => ({
      image: [generatorTo(group, total)],
      terms: terms.map(([bit, factor]) => [generatorTo(group, factor), valueOf(bit)]),
    }));
    return [...ofBits, ...ofRules];
  });
}

/** Those that follow `r`, for one contest's bits. */
export const bitWitnesses = (r: bigint, bits: readonly number[]): bigint[] =>
  bits.flatMap((bit) => [BigInt(bit), r * BigInt(1 - bit)]);
