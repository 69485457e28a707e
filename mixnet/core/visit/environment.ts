import type { Transport } from '@tabella/shared/api/client';
import type { ScryptCost } from '@tabella/shared/api/recovery';
import type { PartyEnvironment } from '@tabella/shared/party/context';
import type { Log } from '@tabella/shared/party/log';
import type { GuardianMemory } from './memory.ts';

/** All that a visit takes from the page or the command line that it runs in. */
export interface VisitEnvironment extends Pick<PartyEnvironment, 'clock' | 'random' | 'backend' | 'runner'> {
  /** Whatever fails shows in the view, so a page or a terminal needs none. */
  readonly log?: Log;
  readonly memory: GuardianMemory;
  connect(server: string): Transport;
  /** scrypt with r = 8 and p = 1, of the passphrase in NFKC. */
  stretch(passphrase: string, cost: ScryptCost): Promise<Uint8Array>;
}
