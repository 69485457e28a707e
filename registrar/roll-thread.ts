import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packagePath } from '@tabella/native/package-root';
import type { RollOptions, RollReading } from '@tabella/shared/election/roll';
import type { Refusal } from '@tabella/shared/refusal';

/** A large roll takes seconds to read. The thread ends with its work, and its memory with it. */
export async function readRollOnThread(bytes: Uint8Array, options: RollOptions = {}): Promise<RollReading | Refusal> {
  const worker = new Worker(packagePath('dist', 'roll-worker.js'), { workerData: [bytes, options] });
  const [reading] = (await once(worker, 'message')) as [RollReading | Refusal];
  return reading;
}
