/** They keep the server from replaying a request that was refused, or from holding one back until it suits. */
import type { Clock } from '@tabella/shared/clock';
import { toHex } from '@tabella/shared/crypto/bytes';
import type { Random } from '@tabella/shared/crypto/random';
import { fail } from '@tabella/shared/refusal';

export const CHALLENGE_LASTS_MS = 60_000;

/** One for each card, in memory only: a restart or a restore ends them all. */
export class Challenges {
  readonly #open = new Map<string, { challenge: string; until: number }>();
  readonly #clock: Pick<Clock, 'elapsed'>;
  readonly #random: Random;

  constructor({ clock, random }: { clock: Pick<Clock, 'elapsed'>; random: Random }) {
    this.#clock = clock;
    this.#random = random;
  }

  issue(card: string): string {
    const [challenge, now] = [toHex(this.#random(16)), this.#clock.elapsed()];
    for (const [key, { until }] of this.#open) if (until < now) this.#open.delete(key);
    this.#open.set(card, { challenge, until: now + CHALLENGE_LASTS_MS });
    return challenge;
  }

  spend(card: string, challenge: string): void {
    const open = this.#open.get(card);
    if (open?.challenge !== challenge || open.until < this.#clock.elapsed())
      fail('unavailable', 'The request came late, or twice. Try again.');
    this.#open.delete(card);
  }
}
