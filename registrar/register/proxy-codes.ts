/**
 * A member names a proxy by a code that the proxy gave them, and never by a name or an address. So nobody can search the
 * roll, and nobody becomes a proxy unasked.
 */
import { toHex } from '@tabella/shared/crypto/bytes';
import { drawCode } from '@tabella/shared/election/typed-codes';
import type { Holder } from './changes.ts';
import type { Register } from './register.ts';

export function proxyCodeOf({ store }: Register, voterId: string): string {
  return drawCode('proxy', (length) => store.secretFor('proxy-code', voterId).subarray(0, length));
}

/** Voters are only ever added at the end of the roll. */
const indexes = new WeakMap<Register, { holders: number; ids: Map<string, string> }>();

export function holderWithProxyCode(register: Register, code: string): Holder | undefined {
  const [{ holders }, known] = [register, indexes.get(register)];
  const ids = known?.ids ?? new Map<string, string>();
  for (const { voter } of holders.slice(known?.holders)) ids.set(proxyCodeOf(register, voter.id), voter.id);
  indexes.set(register, { holders: holders.length, ids });
  return register.find(ids.get(code) ?? '');
}

/** For the principal of a card that a proxy got. It opens no ballot: it can only bring the principal a new card. */
export function takeBackCodeOf({ store }: Register, card: string): string {
  return card + toHex(store.secretFor('take-back', card).subarray(0, 16));
}
