import type { Clock } from '@tabella/shared/clock';
import type { Random } from '@tabella/shared/crypto/random';
import type { AccountDb } from './account-store.ts';
import type { Passwords } from './passwords.ts';
import type { Secrets } from './secrets.ts';
import type { Sessions } from './sessions.ts';

/** What the routes for signing in and for accounts share. */
export interface AccountContext {
  readonly db: AccountDb;
  readonly secrets: Secrets;
  readonly sessions: Sessions;
  readonly passwords: Passwords;
  readonly clock: Clock;
  readonly random: Random;
}
