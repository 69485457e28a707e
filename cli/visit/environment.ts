import type { VisitEnvironment } from '@tabella/mixnet/core/visit/environment';
import { backend } from '@tabella/native/backend';
import { systemClock } from '@tabella/shared/clock';
import { systemRandom } from '@tabella/shared/crypto/random';
import { httpTransport } from '@tabella/service/http-transport';
import { stretched } from '@tabella/service/stretch';
import { createWorkerPool } from '@tabella/service/worker-pool';
import { folderMemory } from './folder-memory.ts';

export async function onThisMachine<T>(notes: string, use: (environment: VisitEnvironment) => Promise<T>): Promise<T> {
  const runner = createWorkerPool();
  try {
    return await use({
      backend,
      runner,
      clock: systemClock,
      random: systemRandom,
      memory: folderMemory(notes),
      connect: httpTransport,
      stretch: (passphrase, cost) => stretched(passphrase)(cost),
    });
  } finally {
    await runner.close();
  }
}
