/**
 * Encodes the doubles of many ristretto255 points with one inversion in all. A double's encoding needs no square root,
 * since the root follows from the factors of the doubling formula.
 */
import { FpInvertBatch } from '@noble/curves/abstract/modular.js';
import { ed25519, type ristretto255 } from '@noble/curves/ed25519.js';
import { at } from '../lists.ts';
import { concat } from './bytes.ts';

const { Fp } = ed25519.Point;
const { d: D } = ed25519.Point.CURVE();
/** From RFC 9496, section 4.1. */
const SQRT_M1 = 19681161376707505956807079304988542015446066515923890162744021073123829784752n;
const INVSQRT_A_MINUS_D = 54469307008909316920995813868745141605393597292927456921205312896311721017578n;

const isNegative = (value: bigint): boolean => (value & 1n) === 1n;

export function encodeDoubles(points: readonly InstanceType<typeof ristretto255.Point>[]): Uint8Array {
  // The double is (e/f, g/h) in affine coordinates.
  const doubles = points.map((point) => {
    // noble gives the coordinates only to subclasses, or at the price of an inversion.
    const { X, Y, Z, T } = point['ep'];
    const [zz, dtt] = [Fp.sqr(Z), Fp.mul(Fp.sqr(T), D)];
    const [e, f, g, h] = [Fp.mul(X, Y + Y), Fp.add(zz, dtt), Fp.add(Y * Y, X * X), Fp.sub(zz, dtt)];
    return { e, f, g, h, eg: Fp.mul(e, g), fh: Fp.mul(f, h) };
  });
  // The identity gives 0, which passes through to its encoding.
  const inverses = FpInvertBatch(
    Fp,
    doubles.map(({ eg, fh }) => Fp.mul(eg, fh)),
    true,
  );
  return concat(
    doubles.map(({ eg, fh, ...double }, index) => {
      const [zInverse, tInverse] = [Fp.mul(eg, at(inverses, index)), Fp.mul(fh, at(inverses, index))];
      const { e, g, h, root } = isNegative(Fp.mul(eg, zInverse))
        ? { e: double.g, g: Fp.neg(double.e), h: Fp.mul(double.f, SQRT_M1), root: SQRT_M1 }
        : { ...double, root: INVSQRT_A_MINUS_D };
      const y = isNegative(Fp.mul(Fp.mul(h, e), zInverse)) ? Fp.neg(g) : g;
      const s = Fp.mul(Fp.mul(Fp.sub(h, y), root), Fp.mul(y, tInverse));
      return Fp.toBytes(isNegative(s) ? Fp.neg(s) : s);
    }),
  );
}
