/** NTRU after IEEE P1363.1: f = 1 + 3F needs no inverse modulo 3, and F and r are products of sparse polynomials. */
import type { Coins } from '../toolbox/coins.ts';
import { invert } from '../toolbox/inversion.ts';
import { karatsuba, type Ring } from '../toolbox/polynomials.ts';
import { ternary } from '../toolbox/samplers.ts';
import { add, centre, packedBytes, reduce, scale, type Vector } from '../toolbox/vectors.ts';
import { fromTernary, MESSAGE_BYTES, toTernary } from './ntru-message.ts';
import { encryption } from './scheme.ts';

const [n, q, d1, d2, d3, dg] = [439, 2048, 9, 8, 5, 146];
const Rq: Ring = { n, q, wrap: 1 };
const ONE = new Int32Array(n).fill(1, 0, 1);

function productForm(coins: Coins): Vector {
  const sparse = (d: number): Vector => ternary(coins, n, d, d);
  return add(q, karatsuba(Rq, sparse(d1), sparse(d2)), sparse(d3));
}

export const ntruIeee07 = encryption({
  bytes: { publicKey: packedBytes(n, q), ciphertext: packedBytes(n, q), secret: MESSAGE_BYTES },

  keygen(coins) {
    for (;;) {
      const f = add(q, ONE, scale(q, 3, productForm(coins)));
      const fq = invert(Rq, f);
      if (!fq) continue;
      const g = ternary(coins, n, dg, dg - 1);
      return { publicKey: scale(q, 3, karatsuba(Rq, fq, g)), secretKey: f };
    }
  },

  encryptMessage: (h, message, coins) => add(q, karatsuba(Rq, productForm(coins), h), toTernary(message, n, coins)),

  decrypt: (f, c) => fromTernary(reduce(centre(karatsuba(Rq, f, c), q), 3)),
});
