/**
 * The one proof of knowledge: a preimage under a group homomorphism (Maurer's framework), made non-interactive by
 * hashing. Schnorr proofs, Chaum-Pedersen proofs and the ballot proof are statements handed to it.
 */
import { at, range } from '../lists.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { concat, equalBytes, split, toBase64Url } from './bytes.ts';
import type { Elements, Group } from './group.ts';
import { hash, type Label } from './hash.ts';
import type { Item } from './items.ts';
import type { Random } from './random.ts';
import * as vector from './scalars.ts';
import { COEFFICIENT_BITS, SHORT_NONCE_BITS } from './scalars.ts';

/** An encoded base, and the number of the witness that is its exponent. */
export type Term = readonly [base: Uint8Array, witness: number];

/** The product of `image` equals the product of the terms. An empty image is the identity. */
export interface Equation {
  readonly image: readonly Uint8Array[];
  readonly terms: readonly Term[];
}

export interface Statement {
  readonly label: Label;
  /** The election, the author, and whatever else the proof is bound to. */
  readonly context: readonly Item[];
  /** A short witness has at most `SHORT_BITS` bits, and may be hidden by a short nonce. */
  readonly witnesses: readonly ('short' | 'full')[];
  readonly equations: readonly Equation[];
}

export interface ProvenStatement {
  readonly statement: Statement;
  /** One commitment for each equation, then one response for each witness. */
  readonly proof: Uint8Array;
}

export function proofLength(group: Group, { equations, witnesses }: Statement): number {
  return equations.length * group.elementLength + witnesses.length * group.scalars.byteLength;
}

export function nonceBits(group: Group, size: 'short' | 'full'): number {
  return size === 'short' ? SHORT_NONCE_BITS : group.scalars.bits;
}

export function drawNonces(group: Group, sizes: Statement['witnesses'], random: Random): bigint[] {
  return sizes.map((size) => vector.randomScalar(group.scalars, random, nonceBits(group, size)));
}

export function challengeOf(group: Group, statement: Statement, commitments: Uint8Array): bigint {
  const equations = statement.equations.map(({ image, terms }) => [image, terms]);
  const digest = hash(statement.label, ...statement.context, equations, commitments);
  return at(vector.toBigints(group.scalars, vector.challengeScalar(group.scalars, digest)), 0);
}

/** The last step alone, for a prover that computed its commitments ahead. Two proofs from one nonce reveal the witness. */
export function respond(
  group: Group,
  statement: Statement,
  secrets: { witnesses: readonly bigint[]; nonces: readonly bigint[] },
  commitments: Uint8Array,
): Uint8Array {
  const challenge = challengeOf(group, statement, commitments);
  const responses = secrets.nonces.map((nonce, index) => nonce + challenge * at(secrets.witnesses, index));
  return concat([commitments, vector.toScalars(group.scalars, responses).bytes]);
}

export function prove(group: Group, statement: Statement, witnesses: readonly bigint[], random: Random): Uint8Array {
  const nonces = drawNonces(group, statement.witnesses, random);
  const commit = ([base, witness]: Term): Elements => {
    const bits = nonceBits(group, at(statement.witnesses, witness));
    return group.powBase(base, vector.toScalars(group.scalars, [at(nonces, witness)], bits));
  };
  const commitments = statement.equations.map(({ terms }) => group.product(group.join(terms.map(commit))));
  return respond(group, statement, { witnesses, nonces }, group.encode(group.join(commitments)));
}

const MALFORMED = refuse('malformed', 'A value is outside the group, or the proof has the wrong size.');
const INVALID = refuse('invalid-proof', 'The proof does not hold.');

/** Checks every equation of every proof at once: each is raised to a random coefficient, and all are multiplied. */
function verifyTogether(group: Group, proven: readonly ProvenStatement[], random: Random): Refusal | undefined {
  const field = group.scalars;
  const powers = new Map<string, { base: Uint8Array; exponent: bigint }>();
  const raise = (base: Uint8Array, exponent: bigint): void => {
    const key = toBase64Url(base);
    powers.set(key, { base, exponent: exponent + (powers.get(key)?.exponent ?? 0n) });
  };

  const equationCount = proven.reduce((sum, { statement }) => sum + statement.equations.length, 0);
  const coefficients = vector.toBigints(field, vector.randomScalars(field, random, equationCount, COEFFICIENT_BITS));
  let used = 0;
  for (const { statement, proof } of proven) {
    const commitments = proof.subarray(0, statement.equations.length * group.elementLength);
    const decoded = field.decode(proof.subarray(commitments.length));
    if (decoded?.length !== statement.witnesses.length) return MALFORMED;
    const responses = vector.toBigints(field, decoded);
    const challenge = challengeOf(group, statement, commitments);
    split(commitments, group.elementLength).forEach((commitment, index) => {
      const { image, terms } = at(statement.equations, index);
      const coefficient = at(coefficients, used++);
      raise(commitment, coefficient);
      for (const factor of image) raise(factor, coefficient * challenge);
      for (const [base, witness] of terms) raise(base, -coefficient * at(responses, witness));
    });
  }

  const all = [...powers.values()];
  if (all.some(({ base }) => base.length !== group.elementLength)) return MALFORMED;
  // A negative exponent goes to the other side, where it stays short.
  const [left, right] = [all.filter(({ exponent }) => exponent >= 0n), all.filter(({ exponent }) => exponent < 0n)].map(
    (side) => {
      const bases = group.decode(concat(side.map(({ base }) => base)));
      const exponents = side.map(({ exponent }) => (exponent < 0n ? -exponent : exponent));
      return bases && group.encode(group.multiExpUnsafe(bases, vector.toScalars(field, exponents)));
    },
  );
  if (!left || !right) return MALFORMED;
  return equalBytes(left, right) ? undefined : INVALID;
}

/** One verdict for each proof: undefined if it holds. Every element of each statement is checked to be in the group. */
export function verifyProofs(
  group: Group,
  proven: readonly ProvenStatement[],
  random: Random,
): (Refusal | undefined)[] {
  if (proven.length === 0) return [];
  const refusal = verifyTogether(group, proven, random);
  if (!refusal || proven.length === 1) return range(proven.length).map(() => refusal);
  const half = proven.length >> 1;
  return [...verifyProofs(group, proven.slice(0, half), random), ...verifyProofs(group, proven.slice(half), random)];
}

export function verifyProof(
  group: Group,
  statement: Statement,
  proof: Uint8Array,
  random: Random,
): Refusal | undefined {
  return verifyTogether(group, [{ statement, proof }], random);
}
