/** Products in rings that have no NTT. They are taken over the integers, in doubles, and reduced once. */
import { charged } from './profile.ts';
import { reduce, type Vector } from './vectors.ts';

/** Z_q[x]/(x^n - wrap): x^n is 1 for NTRU, and -1 for Ring-LWE. */
export interface Ring {
  readonly n: number;
  readonly q: number;
  readonly wrap: 1 | -1;
}

type Product = (a: Float64Array, b: Float64Array) => Float64Array;

/** Below this length, splitting costs more than it saves. */
const KARATSUBA_FROM = 64;

const plainProduct: Product = (a, b) => {
  const product = new Float64Array(2 * a.length);
  for (let i = 0; i < a.length; i++) {
    const factor = a[i]!;
    for (let j = 0; j < b.length; j++) product[i + j]! += factor * b[j]!;
  }
  return product;
};

function sumOfHalves(a: Float64Array, half: number): Float64Array {
  const sum = a.slice(0, half);
  for (let i = half; i < a.length; i++) sum[i - half]! += a[i]!;
  return sum;
}

const splitProduct: Product = (a, b) => {
  if (a.length < KARATSUBA_FROM) return plainProduct(a, b);
  const half = Math.ceil(a.length / 2);
  const low = splitProduct(a.subarray(0, half), b.subarray(0, half));
  const high = splitProduct(a.subarray(half), b.subarray(half));
  const middle = splitProduct(sumOfHalves(a, half), sumOfHalves(b, half));
  const product = new Float64Array(2 * a.length);
  product.set(low);
  product.set(high, 2 * half);
  for (let i = 0; i < low.length; i++) product[half + i]! += middle[i]! - low[i]!;
  for (let i = 0; i < high.length; i++) product[half + i]! -= high[i]!;
  return product;
};

function inRing(product: Product): (ring: Ring, left: Vector, right: Vector) => Vector {
  return charged('products', ({ n, q, wrap }: Ring, left: Vector, right: Vector) => {
    // Each split halves the length and doubles both factors.
    const growth = Math.max(1, (2 * n) / KARATSUBA_FROM);
    if (n * growth * q * q > Number.MAX_SAFE_INTEGER) throw new RangeError(`n = ${n} and q = ${q} overflow a double`);
    const full = product(new Float64Array(left), new Float64Array(right));
    for (let i = 0; i < n; i++) full[i]! += wrap * full[n + i]!;
    return reduce(full.subarray(0, n), q);
  });
}

export const schoolbook = inRing(plainProduct);
export const karatsuba = inRing(splitProduct);
