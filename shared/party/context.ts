import type { Client } from '../api/client.ts';
import type { Clock } from '../clock.ts';
import type { Backend } from '../crypto/backend.ts';
import type { Random } from '../crypto/random.ts';
import type { Runner } from '../protocol/tasks.ts';
import type { Consents } from './consents.ts';
import type { Job } from './jobs.ts';
import type { Log } from './log.ts';
import type { RollbackGuard } from './rollback-guard.ts';
import type { Self } from './self.ts';
import type { PartyStore } from './store.ts';

/** All that a party takes from the machine or the page that it runs on. */
export interface PartyEnvironment {
  readonly self: Self;
  /** It runs on the server's machine. */
  readonly oneMachine: boolean;
  /** It is a guardian that runs only while its person is there, and keeps nothing between two visits. */
  readonly visits?: boolean;
  readonly store: PartyStore;
  readonly clock: Clock;
  readonly random: Random;
  readonly backend: Backend;
  readonly runner: Runner;
  readonly log: Log;
  /** Undefined once a drill has proven that this party's backup opens. */
  drillJob(): Job | undefined;
}

/** What a party's work on all of its elections shares. */
export interface PartyContext extends PartyEnvironment {
  readonly consents: Consents;
  readonly rollback: RollbackGuard;
  /** Signs its requests where a route needs that. */
  readonly server: Client;
}
