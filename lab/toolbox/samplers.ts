import type { Coins } from './coins.ts';
import { charged } from './profile.ts';
import { bitsFor, type Vector } from './vectors.ts';

export type Sampler = (coins: Coins, count: number) => Vector;

/** From `least` up to, but without, `bound`. */
export function uniform(bound: number, least = 0): Sampler {
  const [span, width] = [bound - least, bitsFor(bound - least)];
  return charged('sampling', (coins: Coins, count: number) => {
    const samples = new Int32Array(count);
    for (let filled = 0; filled < count;) {
      const tries = coins.numbers(count - filled, width);
      for (let i = 0; i < tries.length; i++) if (tries[i]! < span) samples[filled++] = least + tries[i]!;
    }
    return samples;
  });
}

/** Of at most 16 bits. */
function onesIn(bits: number): number {
  bits -= (bits >> 1) & 0x5555;
  bits = (bits & 0x3333) + ((bits >> 2) & 0x3333);
  bits = (bits + (bits >> 4)) & 0x0f0f;
  return (bits + (bits >> 8)) & 0x1f;
}

/** The centred binomial distribution, whose variance is k/2, for k up to 16. With k = 1 it is Lizard's ZO(1/2). */
export function binomial(k: number): Sampler {
  return charged('sampling', (coins: Coins, count: number) => {
    const [samples, minus] = [coins.numbers(count, k), coins.numbers(count, k)];
    for (let i = 0; i < count; i++) samples[i] = onesIn(samples[i]!) - onesIn(minus[i]!);
    return samples;
  });
}

/** Exactly so many ones and minus ones, at uniform places: NTRU's L(plus, minus). */
export const ternary = charged('sampling', (coins: Coins, count: number, plus: number, minus: number): Vector => {
  const samples = new Int32Array(count);
  // The last steps of an inside-out Fisher-Yates shuffle. The earlier ones would only move zeros.
  for (let i = count - plus - minus; i < count; i++) {
    const other = coins.below(i + 1);
    samples[i] = samples[other]!;
    samples[other] = i < count - minus ? 1 : -1;
  }
  return samples;
});

/** Exactly `weight` places hold 1 or -1: Lizard's HWT. */
export const fixedWeight = charged('sampling', (coins: Coins, count: number, weight: number): Vector =>
  ternary(coins, count, weight, 0).map((value) => value && 1 - 2 * coins.bits(1)),
);
