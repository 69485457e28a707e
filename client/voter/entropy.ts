/** Gathers what only this voter's hands decide, as a second source beside the browser's `getRandomValues`. */
import { sha256 } from '@noble/hashes/sha2.js';

/** Cautious guesses, in bits. An event that only repeats the last of its kind counts for nothing. */
const ESTIMATED_BITS = { pointermove: 1, touchmove: 1, wheel: 1, keydown: 1, keyup: 1, pointerdown: 2, pointerup: 2 };
const ENOUGH_BITS = 128;

const POSITIONS = ['clientX', 'clientY', 'screenX', 'screenY', 'pressure', 'deltaY'];

/** Where it happened, and never which key it was. */
function placeOf(event: Event): string {
  const source = ((event as TouchEvent).touches?.[0] ?? event) as unknown as Record<string, unknown>;
  return POSITIONS.map((name) => source[name]).join();
}

/**
 * Listens until the estimate has reached 128 bits, and hands the pool over in one piece: small seeds could be guessed
 * one after another. Before a form is sent it hands over what there is, since the ballot's randomness is drawn next.
 */
export function collectEntropy(page: EventTarget, reseed: (seed: Uint8Array) => void): void {
  const pool = sha256.create();
  const add = (text: string): unknown => pool.update(new TextEncoder().encode(`${text}\n`));
  const last = new Map<string, { time: number; gap: number }>();
  const stopping = new AbortController();
  const listening = { capture: true, passive: true, signal: stopping.signal };
  const handOver = (): void => reseed(pool.clone().digest());
  let estimate = 0;

  function take(event: Event, bits: number): void {
    const before = last.get(event.type);
    const gap = Math.round(event.timeStamp - (before?.time ?? 0));
    last.set(event.type, { time: event.timeStamp, gap });
    add(`${event.type} ${event.timeStamp} ${placeOf(event)}`);
    // A script's events, a held key and a steady beat can all be foreseen.
    if (event.isTrusted && !(event as KeyboardEvent).repeat && gap !== before?.gap) estimate += bits;
    if (estimate < ENOUGH_BITS) return;
    stopping.abort();
    handOver();
  }

  add(`${Date.now()} ${performance.timeOrigin} ${performance.now()} ${globalThis.navigator?.userAgent}`);
  for (const [type, bits] of Object.entries(ESTIMATED_BITS))
    page.addEventListener(type, (event) => take(event, bits), listening);
  page.addEventListener('submit', handOver, listening);
}
