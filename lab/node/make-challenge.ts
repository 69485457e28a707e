/**
 * Draws a curve of prime order by complex multiplication, which needs no counting of points: if 4p = t² + 163v², a
 * curve whose j-invariant is -640320³ has p + 1 - t points, or its twist does.
 */
import { checkPrimeSync } from 'node:crypto';
import { Field, pow } from '@noble/curves/abstract/modular.js';
import { toHex as bytesToHex } from '@tabella/shared/crypto/bytes';
import type { Random } from '@tabella/shared/crypto/random';
import { accepted } from '@tabella/shared/refusal';
import { parse } from '@tabella/shared/schema';
import { Bits, toHex, walkShapeFor, type Challenge } from '../rho/challenge.ts';
import { Curve, drawBelow, randomPoint } from '../rho/curve.ts';
import { Coins } from '../toolbox/coins.ts';

const DISCRIMINANT = 163n;
const J_INVARIANT = -(640_320n ** 3n);

/** Fermat's test spares most candidates the thorough one. */
const arePrime = (...numbers: bigint[]): boolean =>
  numbers.every((n) => pow(2n, n - 1n, n) === 1n) && numbers.every((n) => checkPrimeSync(n));

function drawPrimes(bits: number, source: Random): { p: bigint; order: bigint } {
  const coins = new Coins(source);
  const random: Random = (length) => coins.bytes(length);
  const reach = BigInt(Math.floor(2 * Math.sqrt(2 ** bits)));
  for (;;) {
    const t = (drawBelow(2n * reach, random) - reach) | 1n;
    const v = drawBelow(reach / 12n, random) | 1n;
    const p = (t * t + DISCRIMINANT * v * v) / 4n;
    const order = p + 1n - t;
    // A curve with p points falls to a far quicker attack.
    if (order >> BigInt(bits - 1) === 1n && order !== p && arePrime(p, order)) return { p, order };
  }
}

/** H is a random point, so the answer exists nowhere until the walks have found it. */
export function makeChallenge(size: number, random: Random): Challenge {
  const bits = accepted(parse(Bits, size, 'The size'));
  const { p, order } = drawPrimes(bits, random);
  const field = Field(p);
  const k = field.div(field.create(J_INVARIANT), field.create(1728n - J_INVARIANT));
  for (;;) {
    const twist = 1n + drawBelow(p - 1n, random);
    const [a, b] = [field.create(3n * k * twist ** 2n), field.create(2n * k * twist ** 3n)];
    const challenge: Challenge = {
      version: 1,
      id: bytesToHex(random(8)),
      bits,
      p: toHex(p),
      a: toHex(a),
      b: toHex(b),
      order: toHex(order),
      g: randomPoint(p, a, b, random),
      h: randomPoint(p, a, b, random),
      ...walkShapeFor(bits),
    };
    if (new Curve(challenge).hasItsOrder()) return challenge;
  }
}
