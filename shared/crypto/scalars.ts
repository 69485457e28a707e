import { at, range } from '../lists.ts';
import { concat, fromLittleEndian, selectPieces, split, toLittleEndian } from './bytes.ts';
import { expand } from './hash.ts';
import type { Random } from './random.ts';

/** A vector of integers modulo a group's order, each little-endian in `ScalarField.byteLength` bytes. */
export interface Scalars {
  readonly bytes: Uint8Array;
  readonly length: number;
  /** A public bound: every value is below 2^bits. Constant-time code may depend on it, and on nothing else. */
  readonly bits: number;
}

/** Vector arithmetic modulo a group's order. Where two vectors meet, one of length 1 stands for itself repeated. */
export interface ScalarField {
  readonly order: bigint;
  readonly bits: number;
  readonly byteLength: number;
  /** Undefined unless the bytes are whole scalars, each below the order. */
  decode(bytes: Uint8Array): Scalars | undefined;
  /** Reads little-endian integers of `size` bytes, at most `byteLength + 32`, and reduces each modulo the order. */
  reduce(bytes: Uint8Array, size: number): Scalars;
  add(left: Scalars, right: Scalars): Scalars;
  subtract(left: Scalars, right: Scalars): Scalars;
  multiply(left: Scalars, right: Scalars): Scalars;
  /** A vector of length 1. */
  sum(values: Scalars): Scalars;
  /** Item `i` is the product of items 0 to `i`. */
  runningProducts(values: Scalars): Scalars;
}

/** Short exponents, and the nonces that hide them. Where the order is no longer than this, they are full size. */
export const SHORT_BITS = 256;
export const SHORT_NONCE_BITS = 640;
/** The size of the coefficients that fold many equations into one. */
export const COEFFICIENT_BITS = 128;
const REDUCTION_MARGIN_BYTES = 32;

export function modulo(value: bigint, order: bigint): bigint {
  const rest = value % order;
  return rest < 0n ? rest + order : rest;
}

export function bitLength(value: bigint): number {
  return value === 0n ? 0 : value.toString(2).length;
}

type Shape = Pick<ScalarField, 'order' | 'bits' | 'byteLength'>;

/** `bits` is the caller's public bound on the values, if it has one. */
export function toScalars(field: Shape, values: readonly bigint[], bits: number = field.bits): Scalars {
  const bytes = concat(values.map((value) => toLittleEndian(modulo(value, field.order), field.byteLength)));
  return { bytes, length: values.length, bits: Math.min(bits, field.bits) };
}

export function toBigints(field: Shape, scalars: Scalars): bigint[] {
  return split(scalars.bytes, field.byteLength).map(fromLittleEndian);
}

/** How many uniform bytes make one scalar of `bits` bits, or one uniform scalar if the order has no more than that. */
function uniformLength(field: Shape, bits: number): number {
  return bits < field.bits ? bits / 8 : field.byteLength + REDUCTION_MARGIN_BYTES;
}

export function randomScalars(field: ScalarField, random: Random, count: number, bits: number = field.bits): Scalars {
  const size = uniformLength(field, bits);
  return field.reduce(random(count * size), size);
}

export function randomScalar(field: ScalarField, random: Random, bits: number = field.bits): bigint {
  return at(toBigints(field, randomScalars(field, random, 1, bits)), 0);
}

/** Scalars that anyone with the seed derives alike. */
export function expandScalars(field: ScalarField, seed: Uint8Array, count: number, bits: number): Scalars {
  return randomScalars(field, (length) => expand(seed, length), count, bits);
}

/** A challenge is its 32-byte hash and never longer: with a longer one, a response would reveal a short witness. */
export function challengeScalar(field: ScalarField, digest: Uint8Array): Scalars {
  if (digest.length !== 32) throw new RangeError('A challenge has exactly 256 bits');
  return field.reduce(digest, 32);
}

export function sliceScalars(field: Shape, scalars: Scalars, start: number, end: number): Scalars {
  const bytes = scalars.bytes.subarray(start * field.byteLength, end * field.byteLength);
  return { bytes, length: end - start, bits: scalars.bits };
}

export function selectScalars(field: Shape, scalars: Scalars, indices: ArrayLike<number>): Scalars {
  return { bytes: selectPieces(scalars.bytes, field.byteLength, indices), length: indices.length, bits: scalars.bits };
}

export function joinScalars(parts: readonly Scalars[]): Scalars {
  return {
    bytes: concat(parts.map((part) => part.bytes)),
    length: parts.reduce((sum, part) => sum + part.length, 0),
    bits: parts.reduce((most, part) => Math.max(most, part.bits), 0),
  };
}

/** The length of a pointwise result. */
export function commonLength(left: { length: number }, right: { length: number }): number {
  if (left.length === 1) return right.length;
  if (right.length === 1 || right.length === left.length) return left.length;
  throw new RangeError(`Vectors of ${left.length} and ${right.length} do not match`);
}

export function pointwise<L, R, T>(left: readonly L[], right: readonly R[], combine: (left: L, right: R) => T): T[] {
  return range(commonLength(left, right)).map((index) =>
    combine(at(left, index % left.length), at(right, index % right.length)),
  );
}

/** The portable field, on BigInt. */
export function scalarField(order: bigint): ScalarField {
  const bits = bitLength(order);
  const shape: Shape = { order, bits, byteLength: Math.ceil(bits / 8) };
  const values = (scalars: Scalars): bigint[] => toBigints(shape, scalars);
  const lifted =
    (combine: (left: bigint, right: bigint) => bigint) =>
    (left: Scalars, right: Scalars): Scalars =>
      toScalars(shape, pointwise(values(left), values(right), combine));

  return {
    ...shape,
    decode(bytes) {
      if (bytes.length % shape.byteLength !== 0) return undefined;
      const scalars = { bytes, length: bytes.length / shape.byteLength, bits };
      return values(scalars).every((value) => value < order) ? scalars : undefined;
    },
    reduce: (bytes, size) => toScalars(shape, split(bytes, size).map(fromLittleEndian), 8 * size),
    add: lifted((left, right) => left + right),
    subtract: lifted((left, right) => left - right),
    multiply: lifted((left, right) => left * right),
    sum: (scalars) => toScalars(shape, [values(scalars).reduce((sum, value) => sum + value, 0n)]),
    runningProducts(scalars) {
      let product = 1n;
      return toScalars(
        shape,
        values(scalars).map((value) => (product = (product * value) % order)),
      );
    },
  };
}
