/** Codes from an authenticator app (RFC 6238), and recovery codes. Each works once. */
import { TOTP } from 'otpauth';
import { formatCode, drawCode, readCode } from '@tabella/shared/election/typed-codes';
import { range } from '@tabella/shared/lists';
import type { Account, AccountDb } from './account-store.ts';
import type { AccountContext } from './context.ts';
import type { Secrets } from './secrets.ts';

const RECOVERY_CODES = 10;

/** The period whose code this is, among the present one and its two neighbours. */
export function stepOf(secret: string, typed: string, timestamp: number): number | undefined {
  const [totp, token] = [new TOTP({ secret }), typed.replace(/\s/g, '')];
  const delta = /^\d{6}$/.test(token) ? totp.validate({ token, timestamp, window: 1 }) : null;
  return delta === null ? undefined : totp.counter({ timestamp }) + delta;
}

export const lockTotpSecret = (secrets: Secrets, id: string, secret: string): Uint8Array =>
  secrets.lock(['authenticator', id], secret);

/** A code is spent by the very statement that checks it, so two requests cannot share one. */
export async function spendCode(
  { db, secrets, clock }: Pick<AccountContext, 'db' | 'secrets' | 'clock'>,
  account: Account,
  typed: string,
): Promise<boolean> {
  const { id, locked_totp_secret: locked } = account;
  const recovery = readCode('confirmation', typed);
  if (typeof recovery === 'string') {
    const spent = db
      .deleteFrom('account_recovery_codes')
      .where('account', '=', id)
      .where('code_hash', '=', secrets.mac('recovery', id, recovery));
    return (await spent.returning('account').execute()).length > 0;
  }
  const step = locked ? stepOf(secrets.unlock(['authenticator', id], locked) as string, typed, clock.now()) : undefined;
  if (step === undefined) return false;
  const spent = db.updateTable('accounts').set({ totp_step: step }).where('id', '=', id).where('totp_step', '<', step);
  return (await spent.returning('id').execute()).length > 0;
}

/** They have the form of a card's confirmation code: 75 bits, and forgiving to type. */
export async function renewRecoveryCodes(
  db: AccountDb,
  { secrets, random }: Pick<AccountContext, 'secrets' | 'random'>,
  id: string,
): Promise<string[]> {
  const codes = range(RECOVERY_CODES).map(() => drawCode('confirmation', random));
  await db.deleteFrom('account_recovery_codes').where('account', '=', id).execute();
  await db
    .insertInto('account_recovery_codes')
    .values(codes.map((code) => ({ account: id, code_hash: secrets.mac('recovery', id, code) })))
    .execute();
  return codes.map(formatCode);
}
