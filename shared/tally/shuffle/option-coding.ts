/** How options become group elements, and how decrypted elements become options again. */
import { fromBigEndian, toBigEndian, toHex } from '../../crypto/bytes.ts';
import { hashToGroup, type Group } from '../../crypto/group.ts';
import { hash } from '../../crypto/hash.ts';
import { at } from '../../lists.ts';

export interface OptionCoding {
  /** The encoded element of an option. Options are numbered from 0 through the whole election. */
  element(fingerprint: string, option: number): Uint8Array;
  /** How many slots one element holds, in a contest whose highest option has this number. */
  slotsPerElement(lastOption: number): number;
  /** A reader that gives the positions in `options` whose product is a plaintext, repeats included, or undefined. */
  reader(options: readonly Uint8Array[]): (plaintext: Uint8Array) => number[] | undefined;
}

/** Each option is hashed to the group, and takes an element of its own. */
export function hashedOptions(group: Group): OptionCoding {
  return {
    element: (fingerprint, option) => group.encode(hashToGroup(group, hash('options', fingerprint, option), 1)),
    slotsPerElement: () => 1,
    reader(options) {
      const positions = new Map(options.map((element, position) => [toHex(element), [position]]));
      return (plaintext) => positions.get(toHex(plaintext));
    },
  };
}

function isOddPrime(candidate: number): boolean {
  for (let divisor = 3; divisor * divisor <= candidate; divisor += 2) {
    if (candidate % divisor === 0) return false;
  }
  return true;
}

/** Options are the small primes that are squares, so that many fit into one element and factoring finds them again. */
export function primeOptions(group: Group): OptionCoding {
  const encode = (value: number): Uint8Array => toBigEndian(BigInt(value), group.elementLength);
  const primes: number[] = [];
  // The search starts above 2. That is the generator, so its partial return code would be the card's public key.
  let candidate = 3;

  function prime(option: number): number {
    for (; primes.length <= option; candidate += 2) {
      if (isOddPrime(candidate) && group.decode(encode(candidate))) primes.push(candidate);
    }
    return at(primes, option);
  }

  return {
    element: (_fingerprint, option) => encode(prime(option)),
    slotsPerElement(lastOption) {
      const largest = BigInt(prime(lastOption));
      const belowModulus = 1n << BigInt(8 * group.elementLength - 1);
      let slots = 0;
      for (let product = largest; product < belowModulus; product *= largest) slots++;
      return slots;
    },
    reader(options) {
      const factors = options.map(fromBigEndian);
      return (plaintext) => {
        let rest = fromBigEndian(plaintext);
        const positions: number[] = [];
        for (const [position, factor] of factors.entries()) {
          for (; rest > 1n && rest % factor === 0n; rest /= factor) positions.push(position);
        }
        return rest === 1n ? positions : undefined;
      };
    },
  };
}
