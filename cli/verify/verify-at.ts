import { tmpdir } from 'node:os';
import { backend as fastestBackend } from '@tabella/native/backend';
import type { Runner } from '@tabella/shared/protocol/tasks';
import { verifyRecord, type VerifiedRecord } from '@tabella/shared/protocol/verify';
import { RefusedError } from '@tabella/shared/refusal';
import type { VerifyOptions } from '@tabella/shared/verify/scheme-checks';
import { diskSpillStore } from '@tabella/service/disk-spill';
import { createWorkerPool } from '@tabella/service/worker-pool';
import type { Held } from './held.ts';
import { compareHistory, type HistoryFailure } from './history.ts';
import { openRecord } from './open-record.ts';
import { unreadRecord } from './unread-record.ts';

export { openRecord };

export interface VerifiedAt extends VerifiedRecord {
  /** Where the record disagrees with what it was checked `against`. */
  readonly contradictions: readonly HistoryFailure[];
}

interface Options extends VerifyOptions<Runner> {
  readonly against?: ReadonlyMap<string, Held> | undefined;
}

async function verifyOpened(location: string, options: Options): Promise<VerifiedAt> {
  try {
    const record = await openRecord(location);
    try {
      const contradictions = options.against?.size ? await compareHistory(record, options.against) : [];
      return { ...(await verifyRecord(record, options)), contradictions };
    } finally {
      await record.close();
    }
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    return { report: unreadRecord(error.message), manifest: undefined, passed: [], lists: [], contradictions: [] };
  }
}

/**
 * Verifies the record in a folder, in an archive or at an address. One that cannot be read fails the check `record`.
 * Without a `runner`, the work is spread over this machine's cores.
 */
export async function verifyAt(location: string, options: Partial<Options> = {}): Promise<VerifiedAt> {
  const { backend = fastestBackend, runner, onProgress, against } = options;
  const common = { backend, onProgress, against, spill: diskSpillStore(tmpdir()) };
  if (runner) return verifyOpened(location, { ...common, runner });
  const pool = createWorkerPool();
  return verifyOpened(location, { ...common, runner: pool }).finally(() => pool.close());
}
