/** A tab's trip to the sign-on provider and back. Only the reply key's secret is stored, and only for the trip. */
import type { Departure } from '@tabella/shared/casting/link/sign-on';
import { attempt } from '@tabella/shared/crypto/attempt';

const KEY = 'tabella/sign-on';

export function leaveForProvider({ url, secret }: Departure): void {
  sessionStorage.setItem(KEY, secret);
  location.assign(url);
}

export interface Arrival {
  /** Null if this tab began no sign-on. */
  readonly secret: string | null;
  readonly query: string;
}

/** What the tab has just come back with, if it has. It is then gone from the address and the storage. */
export function takeArrival(): Arrival | undefined {
  const query = new URLSearchParams(location.hash.slice(1)).get('sign-on-answer');
  if (query === null) return undefined;
  history.replaceState(history.state, '', location.pathname);
  const secret = attempt(() => sessionStorage.getItem(KEY)) ?? null;
  if (secret) sessionStorage.removeItem(KEY);
  return { secret, query };
}
