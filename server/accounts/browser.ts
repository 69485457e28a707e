/** What a browser's request shows: its cookies, and whether one of our own pages sent it. */
import { parseCookie } from 'cookie';
import type { Request, Response } from 'express';
import { API_PREFIX } from '@tabella/shared/api/route';
import type { Clock } from '@tabella/shared/clock';
import { fromBase64Url, isBase64Url, toBase64Url } from '@tabella/shared/crypto/bytes';
import { fail } from '@tabella/shared/refusal';
import type { Secrets } from './secrets.ts';

/** The header is believed from anyone: a false one only makes the sender's own cookie stricter. */
const overHttps = (request: Request): boolean =>
  request.secure ||
  /^https\b/i.test(request.get('x-forwarded-proto') ?? '') ||
  (request.get('origin') ?? '').startsWith('https:');

interface Reach {
  readonly path?: string;
  readonly sameSite?: 'strict' | 'lax';
}

export class Cookie {
  readonly #name: string;
  readonly #seconds: number;
  readonly #reach: Reach;

  constructor(secrets: Secrets, kind: string, seconds: number, reach: Reach = {}) {
    // Cookies ignore ports, so two installations on one host need different names.
    this.#name = `tabella-${kind}-${secrets.mac('cookie-name').slice(0, 8)}`;
    this.#seconds = seconds;
    this.#reach = reach;
  }

  read(request: Request): string | undefined {
    return parseCookie(request.get('cookie') ?? '')[this.#name];
  }

  /** An empty value removes it. */
  write(request: Request, response: Response, value: string): void {
    response.cookie(this.#name, value, {
      httpOnly: true,
      sameSite: 'strict',
      secure: overHttps(request),
      path: API_PREFIX,
      maxAge: value ? this.#seconds * 1000 : 0,
      ...this.#reach,
    });
  }
}

/** Holds a value that the browser can neither read, change, move to another path nor keep beyond its time. */
export class LockedCookie<Value> {
  readonly #secrets: Secrets;
  readonly #clock: Clock;
  readonly #cookie: Cookie;
  readonly #purpose: string[];
  readonly #seconds: number;

  constructor(secrets: Secrets, clock: Clock, kind: string, seconds: number, reach: Reach & { path: string }) {
    this.#clock = clock;
    this.#secrets = secrets;
    this.#cookie = new Cookie(secrets, kind, seconds, reach);
    this.#purpose = ['cookie', kind, reach.path];
    this.#seconds = seconds;
  }

  read(request: Request): Value | undefined {
    const text = this.#cookie.read(request);
    const opened = text && isBase64Url(text) ? this.#secrets.tryUnlock(this.#purpose, fromBase64Url(text)) : undefined;
    const { value, until = 0 } = (opened ?? {}) as { value?: Value; until?: number };
    return until > this.#clock.now() ? value : undefined;
  }

  /** Undefined removes it. */
  write(request: Request, response: Response, value: Value | undefined): void {
    const locked = this.#secrets.lock(this.#purpose, { value, until: this.#clock.now() + this.#seconds * 1000 });
    this.#cookie.write(request, response, value === undefined ? '' : toBase64Url(locked));
  }
}

/** SameSite is not enough: it lets in other ports and sibling subdomains. Programs send no such header. */
export function refuseOtherSites(request: Request): void {
  const site = request.get('sec-fetch-site');
  if (site !== undefined && site !== 'same-origin' && site !== 'none') {
    fail('forbidden', 'This request came from another site.');
  }
}

/** Before there is a session. A page on another site cannot send JSON without a permission that is never given. */
export function refuseForms(request: Request): void {
  refuseOtherSites(request);
  if (!request.is('application/json')) fail('forbidden', 'The request must be sent as application/json.');
}
