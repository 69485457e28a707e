/** Threshold decryption of a list: each guardian's shares, their proof, and the plaintexts that a quorum gives. */
import { invert } from '@noble/curves/abstract/modular.js';
import { at, range } from '../lists.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { concat, piece } from './bytes.ts';
import { column, isWholeList, type Ciphertexts } from './ciphertexts.ts';
import { decodeTrusted, power, type Elements, type Group } from './group.ts';
import { hash } from './hash.ts';
import { prove, verifyProof, type Statement } from './preimage-proof.ts';
import type { Random } from './random.ts';
import { inRanges, productOf, runWhole, type RowWork } from './row-work.ts';
import { COEFFICIENT_BITS, expandScalars, toScalars, type Scalars } from './scalars.ts';
import { lagrangeWeights } from './sharing.ts';

export interface DecryptionContext {
  readonly fingerprint: string;
  readonly author: string;
  readonly list: number;
  /** `g` to the author's share of each column's key. */
  readonly shareKeys: readonly Uint8Array[];
}

export interface DecryptionShares {
  /** For each `b` column in turn, every `a` to the author's share of that column's key. */
  readonly shares: Uint8Array;
  readonly proof: Uint8Array;
}

function batchingSeed(context: DecryptionContext, list: Ciphertexts, shares: Uint8Array): Uint8Array {
  const { fingerprint, author, shareKeys } = context;
  return hash('decryption-coefficients', fingerprint, author, context.list, shareKeys, list.bytes, shares);
}

const coefficientsFrom = (group: Group, seed: Uint8Array, count: number): Scalars =>
  expandScalars(group.scalars, seed, count, COEFFICIENT_BITS);

function batched(group: Group, seed: Uint8Array, elements: Elements): Uint8Array {
  return group.encode(group.multiExpUnsafe(elements, coefficientsFrom(group, seed, elements.length)));
}

/** Chaum-Pedersen for each column: the batched shares are the batched `a`s to the logarithm of the share key. */
function statement(
  group: Group,
  context: DecryptionContext,
  seed: Uint8Array,
  a: Uint8Array,
  shares: Uint8Array[],
): Statement {
  return {
    label: 'decryption-proof',
    context: [context.fingerprint, context.author, seed],
    witnesses: shares.map(() => 'full'),
    equations: shares.flatMap((share, index) => [
      { image: [at(context.shareKeys, index)], terms: [[group.generator, index]] },
      { image: [share], terms: [[a, index]] },
    ]),
  };
}

function shareColumn(group: Group, list: Ciphertexts, shares: Uint8Array, index: number): Uint8Array {
  return piece(shares, list.count * group.elementLength, index);
}

function raiseRows(group: Group, rows: { as: Uint8Array; secrets: readonly bigint[] }): Uint8Array[] {
  const as = decodeTrusted(group, rows.as);
  return rows.secrets.map((secret) => group.encode(group.pow(as, toScalars(group.scalars, [secret]))));
}

function batchRows(group: Group, { as, coefficients }: { as: Uint8Array; coefficients: Scalars }): { a: Uint8Array } {
  return { a: group.encode(group.multiExpUnsafe(decodeTrusted(group, as), coefficients)) };
}

export const DECRYPTION_STEPS = { raiseRows, batchRows };

export function* decrypting(
  group: Group,
  context: DecryptionContext,
  list: Ciphertexts,
  secrets: readonly bigint[],
  random: Random,
): RowWork<DecryptionShares> {
  const [{ count }, as] = [list, column(group, list, 0)];
  const raised = yield* inRanges({
    count,
    share: 0.9,
    step: raiseRows,
    inputFor: (rows) => ({ as: rows.bytes(as), secrets }),
  });
  const shares = concat(secrets.flatMap((_, index) => raised.map((columns) => at(columns, index))));
  const seed = batchingSeed(context, list, shares);
  const coefficients = coefficientsFrom(group, seed, count);
  const factors = yield* inRanges({
    count,
    share: 0.1,
    step: batchRows,
    inputFor: (rows) => ({ as: rows.bytes(as), coefficients: rows.scalars(coefficients) }),
  });
  const a = group.encode(productOf(group, factors, 'a'));
  const batchedShares = secrets.map((secret) => power(group, a, secret));
  return { shares, proof: prove(group, statement(group, context, seed, a, batchedShares), secrets, random) };
}

export const decryptShares = (
  group: Group,
  context: DecryptionContext,
  list: Ciphertexts,
  secrets: readonly bigint[],
  random: Random,
): DecryptionShares => runWhole(group, decrypting(group, context, list, secrets, random));

export function verifyShares(
  group: Group,
  context: DecryptionContext,
  list: Ciphertexts,
  { shares, proof }: DecryptionShares,
  random: Random,
): Refusal | undefined {
  if (!isWholeList(group, list)) return refuse('malformed', 'The list has the wrong size.');
  if (shares.length !== list.count * list.width * group.elementLength || list.width !== context.shareKeys.length) {
    return refuse('malformed', 'The decryption shares have the wrong size.');
  }
  const seed = batchingSeed(context, list, shares);
  const as = group.decode(column(group, list, 0));
  if (!as) return refuse('malformed', 'A ciphertext holds a value outside the group.');

  const batchedShares: Uint8Array[] = [];
  for (const index of range(list.width)) {
    // Before batching: a factor of small order would vanish under an even coefficient.
    const elements = group.decode(shareColumn(group, list, shares, index));
    if (!elements) return refuse('malformed', 'A decryption share is outside the group.');
    batchedShares.push(batched(group, seed, elements));
  }
  const refusal = verifyProof(
    group,
    statement(group, context, seed, batched(group, seed, as), batchedShares),
    proof,
    random,
  );
  return refusal && refuse(refusal.refused, `The decryption shares are not proven. ${refusal.message}`);
}

/** The encoded plaintexts, column by column, from a quorum's verified shares. `x` is each guardian's number. */
export function combineShares(
  group: Group,
  list: Ciphertexts,
  quorum: readonly { x: number; shares: Uint8Array }[],
): Uint8Array | Refusal {
  const field = group.scalars;
  const { numerators, denominator } = lagrangeWeights(quorum.map(({ x }) => x));
  const one = (value: bigint): Scalars => toScalars(field, [value]);
  const identity = decodeTrusted(group, group.identity);

  const plaintexts: Uint8Array[] = [];
  for (const index of range(list.width)) {
    const bs = group.decode(column(group, list, index + 1));
    if (!bs) return refuse('malformed', 'A ciphertext holds a value outside the group.');
    // Negative weights are gathered apart, so that every exponent but the last stays small.
    let [above, below] = [identity, identity];
    quorum.forEach(({ shares }, member) => {
      const weight = at(numerators, member);
      const elements = decodeTrusted(group, shareColumn(group, list, shares, index));
      if (weight > 0n) above = group.multiply(above, group.powUnsafe(elements, one(weight)));
      else below = group.multiply(below, group.powUnsafe(elements, one(-weight)));
    });
    const masks = group.powUnsafe(group.divide(above, below), one(invert(denominator, field.order)));
    plaintexts.push(group.encode(group.divide(bs, masks)));
  }
  return concat(plaintexts);
}
