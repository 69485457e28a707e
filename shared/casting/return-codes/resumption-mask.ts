/**
 * A server can keep one guardian from seeing that a ballot is confirmed, and that guardian's row keys alone would show
 * the vote to whoever has the start code. So keys for a new reply key are masked, and it takes a quorum to lift the mask.
 */
import { concat, fromLittleEndian, toLittleEndian } from '../../crypto/bytes.ts';
import { expand, hash, prf } from '../../crypto/hash.ts';
import { expandScalars, toBigints, type ScalarField } from '../../crypto/scalars.ts';
import { evaluate, joinShares } from '../../crypto/sharing.ts';
import { guardianNumber } from '../../election/manifest.ts';
import { at } from '../../lists.ts';
import type { ElGamalElection } from '../../tally/shuffle/election.ts';
import type { CardVote } from './statements.ts';

export interface MaskedKeys {
  readonly guardian: string;
  /** Its share of the mask's secret, and then its masked row keys. */
  readonly content: Uint8Array;
}

function toggleMask(field: ScalarField, secret: bigint, guardian: string, keys: Uint8Array): Uint8Array {
  const mask = expand(hash('resumption-mask', toLittleEndian(secret, field.byteLength), guardian), keys.length);
  return keys.map((byte, index) => byte ^ at(mask, index));
}

/** Every guardian has the codes secrets, so all derive the same polynomial without a message between them. */
export function maskKeys(
  { suite, manifest }: ElGamalElection,
  { id, codesSecrets }: { id: string; codesSecrets: Uint8Array },
  { fingerprint, card, tracker, replyKey }: CardVote & { replyKey: Uint8Array },
  keys: Uint8Array,
): Uint8Array {
  const field = suite.group.scalars;
  const seed = prf(codesSecrets, 'resumption', fingerprint, card, tracker, replyKey);
  const coefficients = toBigints(field, expandScalars(field, seed, manifest.quorum, field.bits));
  const share = evaluate(coefficients, guardianNumber(id), field.order);
  return concat([toLittleEndian(share, field.byteLength), toggleMask(field, at(coefficients, 0), id, keys)]);
}

function* subsetsOf<T>(items: readonly T[], size: number): Generator<T[]> {
  if (size === 0) yield [];
  else
    for (const [index, first] of items.entries())
      for (const rest of subsetsOf(items.slice(index + 1), size - 1)) yield [first, ...rest];
}

/** First those of neighbours, since one of these few leaves out any single liar. */
function* quorumsOf<T>(items: readonly T[], size: number): Generator<T[]> {
  if (items.length > size) for (const start of items.keys()) yield [...items, ...items].slice(start, start + size);
  yield* subsetsOf(items, size);
}

/** A way to unmask for each quorum among the answers, since any one share may be false. */
export function* unmaskings(
  { suite, manifest }: ElGamalElection,
  answers: readonly MaskedKeys[],
): Generator<(masked: MaskedKeys) => Uint8Array> {
  const field = suite.group.scalars;
  const shares = new Map(
    answers.map(({ guardian, content }) => {
      const x = guardianNumber(guardian);
      return [x, { x, value: fromLittleEndian(content.subarray(0, field.byteLength)) }];
    }),
  );
  for (const quorum of quorumsOf([...shares.values()], manifest.quorum)) {
    const secret = joinShares(quorum, field.order);
    yield ({ guardian, content }) => toggleMask(field, secret, guardian, content.subarray(field.byteLength));
  }
}
