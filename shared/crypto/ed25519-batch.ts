/** Many signatures at once, by the rule of `verifyEd25519`. Only its cofactored equation gives the same verdicts in a batch. */
import { ed25519 } from '@noble/curves/ed25519.js';
import { sha512 } from '@noble/hashes/sha2.js';
import { chunks } from '../lists.ts';
import { attempt } from './attempt.ts';
import { concat, fromLittleEndian, toHex } from './bytes.ts';
import { sumOfMultiplesUnsafe, type Multiple } from './curve-sums.ts';
import { isWellFormed, passesQuickly, verifyEd25519, type SignatureCheck } from './ed25519.ts';
import type { Random } from './random.ts';
import { COEFFICIENT_BITS } from './scalars.ts';

const { Point } = ed25519;
const { Fn } = Point;
type Point = InstanceType<typeof Point>;

/** A batch that fails is checked one signature at a time, so bad signatures cost at most one wasted batch each. */
const BATCH_SIZE = 256;
const WORTHWHILE_FROM = 8;

const decode = (bytes: Uint8Array): Point | undefined => attempt(() => Point.fromBytes(bytes, false));

/** Whether `8 · Σ z·(R + k·A - s·B)` is zero, for a secret random `z` for each signature. */
function allHold(checks: readonly SignatureCheck[], random: Random): boolean {
  if (!checks.every(isWellFormed)) return false;
  const keys = new Map<string, Multiple<Point>>();
  const multiples: Multiple<Point>[] = [];
  let onBase = 0n;
  for (const { publicKey, message, signature } of checks) {
    const [encodedR, s] = [signature.subarray(0, 32), fromLittleEndian(signature.subarray(32))];
    const [A, onKey] = keys.get(toHex(publicKey)) ?? [decode(publicKey), 0n];
    const R = decode(encodedR);
    if (!A || !R || s >= Fn.ORDER) return false;
    const k = fromLittleEndian(sha512(concat([encodedR, publicKey, message])));
    const z = fromLittleEndian(random(COEFFICIENT_BITS / 8));
    keys.set(toHex(publicKey), [A, Fn.create(onKey + z * k)]);
    multiples.push([R, z]);
    onBase -= z * s;
  }
  return sumOfMultiplesUnsafe(Point.ZERO, [
    ...multiples,
    ...keys.values(),
    [Point.BASE, Fn.create(onBase)],
  ]).isSmallOrder();
}

export function verifyEd25519Batch(checks: readonly SignatureCheck[], random: Random): boolean[] {
  return chunks(checks, BATCH_SIZE).flatMap((batch) => {
    // A browser has no quick check that is synchronous, and Node has no need of the batch.
    const allGood = batch.every(passesQuickly) || (batch.length >= WORTHWHILE_FROM && allHold(batch, random));
    return batch.map((check) => allGood || verifyEd25519(check));
  });
}
