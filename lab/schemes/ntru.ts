/** NTRU, as Hoffstein, Pipher and Silverman first gave it. */
import { invert } from '../toolbox/inversion.ts';
import { karatsuba, type Ring } from '../toolbox/polynomials.ts';
import { ternary } from '../toolbox/samplers.ts';
import { add, centre, packedBytes, scale } from '../toolbox/vectors.ts';
import { fromTernary, MESSAGE_BYTES, toTernary } from './ntru-message.ts';
import { encryption } from './scheme.ts';

const [n, p, q, df, dg, dr] = [439, 3, 2048, 146, 146, 146];
const Rq: Ring = { n, q, wrap: 1 };
const Rp: Ring = { n, q: p, wrap: 1 };

export const ntru = encryption({
  bytes: { publicKey: packedBytes(n, q), ciphertext: packedBytes(n, q), secret: MESSAGE_BYTES },

  keygen(coins) {
    for (;;) {
      // With as many ones as minus ones, f(1) would be 0, and f would have no inverse.
      const f = ternary(coins, n, df, df - 1);
      const [fp, fq] = [invert(Rp, f), invert(Rq, f)];
      if (!fp || !fq) continue;
      const g = ternary(coins, n, dg, dg);
      return { publicKey: scale(q, p, karatsuba(Rq, fq, g)), secretKey: { f, fp } };
    }
  },

  encryptMessage(h, message, coins) {
    const r = ternary(coins, n, dr, dr);
    return add(q, karatsuba(Rq, r, h), toTernary(message, n, coins));
  },

  decrypt({ f, fp }, c) {
    const a = centre(karatsuba(Rq, f, c), q);
    return fromTernary(karatsuba(Rp, fp, a));
  },
});
