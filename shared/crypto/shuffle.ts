/**
 * A re-encryption shuffle with the proof of Terelius and Wikström. Names follow docs/protocol.md: `c` commits to the
 * permutation, `d` is the chain, `t…` are the prover's commitments and `s…` its responses.
 */
import { at, range } from '../lists.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { concat, equalBytes } from './bytes.ts';
import { column, holdsIdentity, isWholeList, type Ciphertexts } from './ciphertexts.ts';
import { decodeTrusted, hashToGroup, type Elements, type Group } from './group.ts';
import { hash } from './hash.ts';
import type { Item } from './items.ts';
import { randomPermutation, type Random } from './random.ts';
import * as vector from './scalars.ts';
import { COEFFICIENT_BITS, SHORT_NONCE_BITS, type Scalars } from './scalars.ts';

export interface ShuffleContext {
  readonly fingerprint: string;
  readonly author: string;
  /** Which list of the election this is. */
  readonly list: number;
  /** One encoded key for each `b` column. */
  readonly keys: readonly Uint8Array[];
}

export interface Shuffle {
  readonly output: Ciphertexts;
  readonly proof: Uint8Array;
}

/** The proof's parts, in the order of its encoding. `t` is `t1, t2, t3` and one `t4` a column; `s` is `s1` to `s4`. */
function partLengths(group: Group, { count, width }: Pick<Ciphertexts, 'count' | 'width'>): number[] {
  const elements = [count, count, count, width + 4].map((length) => length * group.elementLength);
  return [...elements, ...[4, count, count].map((length) => length * group.scalars.byteLength)];
}

export function shuffleProofLength(group: Group, shape: Pick<Ciphertexts, 'count' | 'width'>): number {
  return partLengths(group, shape).reduce((sum, length) => sum + length);
}

function generators(group: Group, context: ShuffleContext, count: number): { h: Elements; hs: Elements } {
  const all = hashToGroup(group, hash('generators', context.fingerprint), count + 1);
  return { h: group.slice(all, 0, 1), hs: group.slice(all, 1, count + 1) };
}

function vectorSeed(
  group: Group,
  context: ShuffleContext,
  input: Ciphertexts,
  output: Ciphertexts,
  c: Item,
): Uint8Array {
  const { fingerprint, author, list, keys } = context;
  return hash('shuffle-vector', fingerprint, author, list, group.generator, keys, input.bytes, output.bytes, c);
}

function challenge(group: Group, seed: Uint8Array, d: Uint8Array, tHat: Uint8Array, t: Uint8Array): Scalars {
  return vector.challengeScalar(group.scalars, hash('shuffle-challenge', seed, d, tHat, t));
}

/** Item `i` is item `i - 1` of the values. */
function previous({ scalars: field }: Group, values: Scalars, first: bigint): Scalars {
  return vector.joinScalars([
    vector.toScalars(field, [first]),
    vector.sliceScalars(field, values, 0, values.length - 1),
  ]);
}

function last({ scalars: field }: Group, values: Scalars): Scalars {
  return vector.sliceScalars(field, values, values.length - 1, values.length);
}

/** The chain `d_i = g^R_i · h^U_i` and its commitments. The prover knows both logarithms, so this is fixed-base work. */
function commitToChain(group: Group, h: Uint8Array, uPermuted: Scalars, wPrime: Scalars, random: Random) {
  const field = group.scalars;
  const count = uPermuted.length;
  // Squares are cheaper to encode, so each commitment is made as its square root.
  const half = vector.toScalars(field, [(field.order + 1n) / 2n]);
  const root = (base: Uint8Array, exponents: Scalars): Elements => group.powBase(base, field.multiply(exponents, half));
  const commit = (onG: Scalars, onH: Scalars): Uint8Array =>
    group.encodeSquares(group.multiply(root(group.generator, onG), root(h, onH)));

  const R = vector.randomScalars(field, random, count);
  const U = field.runningProducts(uPermuted);
  const wHat = vector.randomScalars(field, random, count);
  const previousR = previous(group, R, 0n);
  return {
    d: commit(R, U),
    tHat: commit(field.add(wHat, field.multiply(previousR, wPrime)), field.multiply(previous(group, U, 1n), wPrime)),
    wHat,
    rHat: field.subtract(R, field.multiply(previousR, uPermuted)),
    lastR: last(group, R),
  };
}

/** The input must be a checked list of at least one ciphertext. */
export function shuffle(group: Group, context: ShuffleContext, input: Ciphertexts, random: Random): Shuffle {
  const field = group.scalars;
  const { count } = input;
  const g = group.generator;
  const bases = [g, ...context.keys];
  if (count < 1 || input.width !== context.keys.length) throw new RangeError('The list does not fit the keys');

  // Output i is input permutation[i]. `rho` and `r` are indexed by output here.
  const permutation = randomPermutation(random, count);
  const inverse = new Uint32Array(count);
  permutation.forEach((source, target) => (inverse[source] = target));
  const rho = vector.randomScalars(field, random, count);
  const r = vector.randomScalars(field, random, count);
  const w = vector.randomScalars(field, random, 4);
  const wPrime = vector.randomScalars(field, random, count, SHORT_NONCE_BITS);
  const nonce = (index: number): Scalars => vector.sliceScalars(field, w, index, index + 1);

  const columns = bases.map((base, index) => {
    const permuted = group.select(decodeTrusted(group, column(group, input, index)), permutation);
    const mixed = group.multiply(permuted, group.powBase(base, rho));
    return {
      bytes: group.encode(mixed),
      t4: group.divide(group.multiExp(mixed, wPrime), group.powBase(base, nonce(3))),
    };
  });
  const output = { ...input, bytes: concat(columns.map(({ bytes }) => bytes)) };

  const { h, hs } = generators(group, context, count);
  const c = group.encode(group.select(group.multiply(group.powBase(g, r), hs), inverse));
  const seed = vectorSeed(group, context, input, output, c);
  const uPermuted = vector.selectScalars(
    field,
    vector.expandScalars(field, seed, count, COEFFICIENT_BITS),
    permutation,
  );

  const { d, tHat, wHat, rHat, lastR } = commitToChain(group, group.encode(h), uPermuted, wPrime, random);
  const t1t2 = group.powBase(g, vector.sliceScalars(field, w, 0, 2));
  const t3 = group.multiply(group.powBase(g, nonce(2)), group.multiExp(hs, wPrime));
  const t = group.encode(group.join([t1t2, t3, ...columns.map(({ t4 }) => t4)]));

  const x = challenge(group, seed, d, tHat, t);
  const respond = (nonces: Scalars, witnesses: Scalars): Uint8Array =>
    field.add(nonces, field.multiply(x, witnesses)).bytes;
  const weighted = (values: Scalars): Scalars => field.sum(field.multiply(values, uPermuted));
  const s = respond(w, vector.joinScalars([field.sum(r), lastR, weighted(r), weighted(rho)]));
  return { output, proof: concat([c, d, tHat, t, s, respond(wHat, rHat), respond(wPrime, uPermuted)]) };
}

function parseProof(group: Group, input: Ciphertexts, proof: Uint8Array) {
  if (proof.length !== shuffleProofLength(group, input)) return undefined;
  let offset = 0;
  const parts = partLengths(group, input).map((length) => proof.subarray(offset, (offset += length)));
  const [c, d, tHat, t] = parts.slice(0, 4).map((bytes) => group.decode(bytes));
  const [s, sHat, sPrime] = parts.slice(4).map((bytes) => group.scalars.decode(bytes));
  return c && d && tHat && t && s && sHat && sPrime && { parts, c, d, tHat, t, s, sHat, sPrime };
}

/** Undefined if `output` is proven to hold the plaintexts of `input` in another order. */
export function verifyShuffle(
  group: Group,
  context: ShuffleContext,
  input: Ciphertexts,
  { output, proof }: Shuffle,
  random: Random,
): Refusal | undefined {
  const field = group.scalars;
  const { count, width } = input;
  const g = group.generator;
  const sameShape = output.count === count && output.width === width && width === context.keys.length;
  if (count < 1 || !sameShape || !isWholeList(group, input) || !isWholeList(group, output)) {
    return refuse('malformed', 'The shuffled list has the wrong size.');
  }
  if (holdsIdentity(group, column(group, output, 0))) {
    return refuse('malformed', 'A shuffled ciphertext begins with the identity.');
  }
  const parsed = parseProof(group, input, proof);
  if (!parsed) return refuse('malformed', 'The proof of shuffle has the wrong size, or a value outside the group.');
  const { parts, c, d, tHat, t, s, sHat, sPrime } = parsed;

  const seed = vectorSeed(group, context, input, output, at(parts, 0));
  const u = vector.expandScalars(field, seed, count, COEFFICIENT_BITS);
  const x = challenge(group, seed, at(parts, 1), at(parts, 2), at(parts, 3));
  const { h, hs } = generators(group, context, count);

  const response = (index: number): Scalars => vector.sliceScalars(field, s, index, index + 1);
  const equal = (left: Elements, right: Elements): boolean => equalBytes(group.encode(left), group.encode(right));
  /** Whether `t_index · image^x = right`. */
  const holds = (index: number, image: Elements, right: Elements): boolean =>
    equal(group.multiply(group.slice(t, index, index + 1), group.powUnsafe(image, x)), right);
  const failed = (what: string): Refusal => refuse('invalid-proof', `The proof of shuffle fails: ${what}.`);

  const uProduct = last(group, field.runningProducts(u));
  const lastD = group.slice(d, count - 1, count);
  const permutationHolds =
    holds(0, group.divide(group.product(c), group.product(hs)), group.powBase(g, response(0))) &&
    holds(1, group.divide(lastD, group.powUnsafe(h, uProduct)), group.powBase(g, response(1))) &&
    holds(
      2,
      group.multiExpUnsafe(c, u),
      group.multiply(group.powBase(g, response(2)), group.multiExpUnsafe(hs, sPrime)),
    );
  if (!permutationHolds) return failed('it does not commit to a permutation');

  // t^_i · d_i^x = g^s^_i · d_(i-1)^s'_i for every i, folded into one equation with random coefficients. Each d but
  // the last is on both sides, so its two powers are joined on the right, where an honest exponent stays short.
  const e = vector.randomScalars(field, random, count, COEFFICIENT_BITS);
  const xe = field.multiply(x, e);
  const previousD = group.join([h, group.slice(d, 0, count - 1)]);
  const chainHolds = equal(
    group.multiply(group.multiExpUnsafe(tHat, e), group.powUnsafe(lastD, last(group, xe))),
    group.multiply(
      group.powBase(g, field.sum(field.multiply(e, sHat))),
      group.multiExpUnsafe(previousD, field.subtract(field.multiply(e, sPrime), previous(group, xe, 0n))),
    ),
  );
  if (!chainHolds) return failed('its chain is broken');

  for (const index of range(width + 1)) {
    const before = group.decode(column(group, input, index));
    const after = group.decode(column(group, output, index));
    if (!before || !after) return refuse('malformed', 'A ciphertext holds a value outside the group.');
    const mask = group.powBase(at([g, ...context.keys], index), response(3));
    if (!holds(3 + index, group.multiExpUnsafe(before, u), group.divide(group.multiExpUnsafe(after, sPrime), mask))) {
      return failed('the output is no re-encryption of the input');
    }
  }
  return undefined;
}
