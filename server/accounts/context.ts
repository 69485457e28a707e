import type { Providers } from '../sign-on/providers.ts';
import type { AccountDb } from './account-store.ts';
import type { Passwords } from './passwords.ts';
import type { Secrets } from './secrets.ts';
import type { Sessions } from './sessions.ts';

export interface AccountContext {
  readonly db: AccountDb;
  readonly secrets: Secrets;
  readonly sessions: Sessions;
  readonly passwords: Passwords;
  readonly providers: Providers;
}
