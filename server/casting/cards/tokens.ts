import type { Clock } from '@tabella/shared/clock';
import { equalBytes, toBase64Url, utf8 } from '@tabella/shared/crypto/bytes';
import { prf } from '@tabella/shared/crypto/hash';

const LIFETIME_SECONDS = { challenge: 300, session: 7200 } as const;
type Use = keyof typeof LIFETIME_SECONDS;

/** Login challenges and sessions. They are authenticated, not stored, so any replica can check them. */
export class VoterTokens {
  readonly #secret: Uint8Array;
  readonly #clock: Clock;

  constructor(secret: Uint8Array, clock: Clock) {
    this.#clock = clock;
    this.#secret = secret;
  }

  issue(use: Use, election: string, card: string): string {
    return this.#token(use, election, card, String(Math.floor(this.#clock.now() / 1000) + LIFETIME_SECONDS[use]));
  }

  /** The card for which the token was issued, unless it is false or has run out. */
  cardOf(use: Use, election: string, token: string): string | undefined {
    const [, card, expiry] = /^([0-9a-f]{32})\.(\d{1,12})\.[\w-]+$/.exec(token) ?? [];
    if (!card || !expiry || Number(expiry) < this.#clock.now() / 1000) return undefined;
    return equalBytes(utf8(token), utf8(this.#token(use, election, card, expiry))) ? card : undefined;
  }

  #token(use: Use, election: string, card: string, expiry: string): string {
    return `${card}.${expiry}.${toBase64Url(prf(this.#secret, 'private', use, election, card, expiry))}`;
  }
}
