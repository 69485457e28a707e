import { mulAddUnsafe } from '@noble/curves/abstract/curve.js';
import { ristretto255 as noble, ristretto255_hasher } from '@noble/curves/ed25519.js';
import { at, present } from '../lists.ts';
import { attempt } from './attempt.ts';
import { concat, split, toHex } from './bytes.ts';
import { sumOfMultiples, sumOfMultiplesUnsafe, type Multiple } from './curve-sums.ts';
import type { Group } from './group.ts';
import { encodeDoubles } from './ristretto255-doubles.ts';
import { pointwise, scalarField, toBigints, type Scalars } from './scalars.ts';
import { tableCache } from './table-cache.ts';

const { Point } = noble;
type Point = InstanceType<typeof Point>;

const ELEMENT_LENGTH = 32;
const UNIFORM_LENGTH = 64;
const TABLE_WINDOW_BITS = 6;
/** Buckets beat interleaving from about this many terms. */
const PIPPENGER_FROM = 64;

const scalars = scalarField(Point.Fn.ORDER);
const values = (exponents: Scalars): bigint[] => toBigints(scalars, exponents);
const sum = (points: readonly Point[]): Point => points.reduce((total, point) => total.add(point), Point.ZERO);
// noble refuses a zero scalar, which an honest secret is with negligible probability.
const multiply = (point: Point, scalar: bigint): Point => (scalar === 0n ? Point.ZERO : point.multiply(scalar));
const deriveElement = present(ristretto255_hasher.deriveToCurve, 'element derivation');

const tableFor = tableCache<Point>({
  worthwhileFrom: 24,
  capacity: 64,
  build: (base) => Point.fromBytes(base).precompute(TABLE_WINDOW_BITS),
});

function terms(bases: readonly Point[], exponents: Scalars): Multiple<Point>[] {
  if (bases.length !== exponents.length) throw new RangeError('Each base needs one exponent');
  return values(exponents).map((scalar, index) => [at(bases, index), scalar]);
}

const generator = Point.BASE.toBytes();
const generatorHex = toHex(generator);

/** The portable ristretto255 (RFC 9496), on noble. */
export const ristretto255: Group<Point[]> = {
  name: 'ristretto255',
  scalars,
  elementLength: ELEMENT_LENGTH,
  uniformLength: UNIFORM_LENGTH,
  generator,
  identity: new Uint8Array(ELEMENT_LENGTH),

  decode: (bytes) => attempt(() => split(bytes, ELEMENT_LENGTH).map((encoded) => Point.fromBytes(encoded))),
  encode: (points) => concat(points.map((point) => point.toBytes())),
  encodeSquares: encodeDoubles,
  fromUniform: (bytes) => split(bytes, UNIFORM_LENGTH).map((uniform) => deriveElement(uniform)),
  slice: (points, start, end) => points.slice(start, end),
  select: (points, indices) => Array.from(indices, (index) => at(points, index)),
  join: (parts) => parts.flat(),

  multiply: (left, right) => pointwise(left, right, (one, other) => one.add(other)),
  divide: (left, right) => pointwise(left, right, (one, other) => one.subtract(other)),
  product: (points) => [sum(points)],
  powBase(base, exponents) {
    const point =
      toHex(base) === generatorHex ? Point.BASE : (tableFor(base, exponents.length) ?? Point.fromBytes(base));
    return values(exponents).map((scalar) => multiply(point, scalar));
  },
  pow: (bases, exponents) => pointwise(bases, values(exponents), multiply),
  powUnsafe: (bases, exponents) => pointwise(bases, values(exponents), (point, scalar) => point.multiplyUnsafe(scalar)),
  multiExp: (bases, exponents) => [sumOfMultiples(Point.ZERO, terms(bases, exponents), scalars.bits)],
  multiExpUnsafe: (bases, exponents) => [
    bases.length < PIPPENGER_FROM
      ? mulAddUnsafe(Point, bases, values(exponents))
      : sumOfMultiplesUnsafe(Point.ZERO, terms(bases, exponents)),
  ],
};
