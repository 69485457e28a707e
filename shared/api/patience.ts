import { sleep, systemClock, type Clock } from '../clock.ts';
import { fromUtf8 } from '../crypto/bytes.ts';
import { HTTP_LIMITS } from './limits.ts';
import type { HttpAnswer, HttpRequest } from './transport.ts';

const MAX_REPEATS = 5;

/** The pause after which a service that turned a request away unread wants it again, if that is soon. */
export function pauseAfter({ status, body, retryAfter }: HttpAnswer): number | undefined {
  const turnedAway = status === 429 || (status === 503 && fromUtf8(body)?.includes('"refused":"overloaded"'));
  const seconds = turnedAway && /^\d+$/.test(retryAfter ?? '') ? Number(retryAfter) : Infinity;
  return seconds <= HTTP_LIMITS.windowSeconds ? seconds * 1000 : undefined;
}

/** Honours Retry-After, so that a short peak is only a wait. */
export function patient<Answer extends HttpAnswer>(
  send: (request: HttpRequest) => Promise<Answer>,
  clock: Clock = systemClock,
): typeof send {
  return async (request) => {
    for (let repeats = 0; ; repeats++) {
      const answer = await send(request);
      const pause = repeats < MAX_REPEATS ? pauseAfter(answer) : undefined;
      if (pause === undefined) return answer;
      await sleep(clock, pause);
    }
  };
}
