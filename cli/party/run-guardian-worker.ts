import { startQueueWorker } from '@tabella/mixnet/node/queue/queue-worker';
import { systemClock } from '@tabella/shared/clock';
import { fail } from '@tabella/shared/refusal';
import { hasKeyFile, openKeyFile } from '@tabella/service/key-file';
import { createWorkerPool } from '@tabella/service/worker-pool';
import { UsageError } from '../output.ts';
import { databaseUrl } from './database-url.ts';
import type { FolderOptions } from './options.ts';
import { readPassphrase } from './passphrase.ts';
import { runUntilStopped } from './service-process.ts';

/** It only reads its folder, so any number of workers may share one. */
export async function runGuardianWorker(options: FolderOptions & { threads?: number }): Promise<void> {
  const url = databaseUrl('GUARDIAN_DATABASE');
  if (!url) throw new UsageError("Set GUARDIAN_DATABASE_URL to the address of the guardian's PostgreSQL.");
  if (!hasKeyFile(options.data))
    fail('not-found', `${options.data} holds no key file. Copy key.json there from the guardian's folder.`);
  const self = await openKeyFile(options.data, 'guardian', await readPassphrase(options));
  const threads = createWorkerPool(options.threads);
  const worker = await startQueueWorker({ url, self, threads, clock: systemClock });
  runUntilStopped({ close: () => worker.close().finally(() => threads.close()) });
}
