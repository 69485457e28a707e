import type { Runner } from '@tabella/shared/tasks/runner';
import type { Self } from '@tabella/service/key-file';
import type { Logger } from '@tabella/service/logger';
import type { ClientCode } from './client/client-code.ts';
import type { Db } from './database/schema.ts';
import type { Elections } from './elections.ts';
import type { PartyLinks } from './parties/links.ts';
import type { VoterTokens } from './voting/tokens.ts';

/** What every election on a server shares. */
export interface Services {
  readonly self: Self;
  readonly db: Db;
  readonly links: PartyLinks;
  readonly runner: Runner;
  readonly tokens: VoterTokens;
  readonly log: Logger;
}

export interface ServerContext extends Services {
  readonly elections: Elections;
  readonly oneMachine: boolean;
  readonly client: ClientCode;
}
