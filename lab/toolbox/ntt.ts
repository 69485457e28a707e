/** The number-theoretic transform of Z_q[x]/(x^n + 1), with the powers of ψ merged in, so that no bit reversal runs. */
import { pow } from '@noble/curves/abstract/modular.js';
import { range } from '@tabella/shared/lists';
import { charged } from './profile.ts';
import { modulo, reduce, type Vector } from './vectors.ts';

export interface Ntt {
  forward(polynomial: Vector): Vector;
  inverse(transformed: Vector): Vector;
  /** The sum of the pointwise products, which is the transform of the sum of the products. */
  dot(left: readonly Vector[], right: readonly Vector[]): Vector;
  multiply(left: Vector, right: Vector): Vector;
}

const RADIX = 65_536;

/** Montgomery's x / 2^16 mod q, in [0, q), for |x| < q · 2^15. */
function montgomery(x: number, q: number, qInverse: number): number {
  return lifted((x - Math.imul((Math.imul(x, qInverse) << 16) >> 16, q)) >> 16, q);
}

/** From [-q, q) to [0, q), without a branch that the processor would guess wrong half the time. */
function lifted(x: number, q: number): number {
  return (x + ((x >> 31) & q)) | 0;
}

/** Natural order in, bit-reversed order out. */
function cooleyTukey(a: Vector, roots: Vector, q: number, qInverse: number): Vector {
  for (let blocks = 1, half = a.length >> 1; half > 0; blocks <<= 1, half >>= 1) {
    for (let block = 0; block < blocks; block++) {
      const root = roots[blocks + block]!;
      for (let j = 2 * block * half, end = j + half; j < end; j++) {
        const u = a[j]!;
        const v = montgomery(Math.imul(a[j + half]!, root), q, qInverse);
        a[j] = lifted(u + v - q, q);
        a[j + half] = lifted(u - v, q);
      }
    }
  }
  return a;
}

/** Bit-reversed order in, natural order out, and too large by a factor of n. */
function gentlemanSande(a: Vector, roots: Vector, q: number, qInverse: number): Vector {
  for (let blocks = a.length >> 1, half = 1; blocks > 0; blocks >>= 1, half <<= 1) {
    for (let block = 0; block < blocks; block++) {
      const root = roots[blocks + block]!;
      for (let j = 2 * block * half, end = j + half; j < end; j++) {
        const u = a[j]!;
        const v = a[j + half]!;
        a[j] = lifted(u + v - q, q);
        a[j + half] = montgomery(Math.imul(u - v, root), q, qInverse);
      }
    }
  }
  return a;
}

function bitReversed(index: number, n: number): number {
  let reversed = 0;
  for (let bit = 1; bit < n; bit <<= 1) reversed = (reversed << 1) | (index & bit ? 1 : 0);
  return reversed;
}

/** `q` is a prime. */
export function nttFor(n: number, q: number): Ntt {
  if ((n & (n - 1)) !== 0 || q % (2 * n) !== 1)
    throw new RangeError(`No NTT for n = ${n} and q = ${q}: n must be a power of 2, and 2n must divide q - 1`);
  if (q >= RADIX / 2) throw new RangeError(`The modulus ${q} does not fit 15 bits`);

  const power = (base: number, exponent: number, modulus = q): number =>
    Number(pow(BigInt(base), BigInt(exponent), BigInt(modulus)));
  const nonResidue = range(q).find((x) => power(x, (q - 1) / 2) === q - 1)!;
  const psi = power(nonResidue, (q - 1) / (2 * n));
  const tableOf = (root: number): Vector =>
    Int32Array.from(range(n), (index) => modulo(power(root, bitReversed(index, n)) * RADIX, q));
  const [roots, inverseRoots] = [tableOf(psi), tableOf(power(psi, q - 2))];
  const qInverse = power(q, RADIX / 2 - 1, RADIX);
  const nInverse = modulo(power(n, q - 2) * RADIX, q);

  const forward = charged('products', (polynomial: Vector) => cooleyTukey(reduce(polynomial, q), roots, q, qInverse));
  const inverse = charged('products', (transformed: Vector) => {
    const a = gentlemanSande(transformed.slice(), inverseRoots, q, qInverse);
    for (let i = 0; i < n; i++) a[i] = montgomery(Math.imul(a[i]!, nInverse), q, qInverse);
    return a;
  });
  const dot = charged('products', (left: readonly Vector[], right: readonly Vector[]) => {
    const sum = new Int32Array(n);
    left.forEach((a, term) => {
      const b = right[term]!;
      for (let i = 0; i < n; i++) sum[i] = (sum[i]! + Math.imul(a[i]!, b[i]!)) % q;
    });
    return sum;
  });
  return { forward, inverse, dot, multiply: (left, right) => inverse(dot([forward(left)], [forward(right)])) };
}
