import { createEndpoint, proxy, transfer, wrap, type Remote } from 'comlink';
import { systemClock } from '@tabella/shared/clock';
import { within } from '@tabella/shared/party/waiting';
import { browserMemory } from './browser-memory.ts';
import type { Engine, Host, NamedFile } from './worker.ts';
import EngineWorker from './worker.ts?worker&inline';

const FAREWELL_MS = 2000;

/** The page's end of its workers. */
export interface Session {
  readonly engine: Remote<Engine>;
  /** Ends the workers, and with them the only copy of the opened key. */
  end(): Promise<void>;
}

export function startSession(onBroken: () => void): Session {
  const workers: Worker[] = [];
  function startWorker(): Remote<Engine> {
    const worker = new EngineWorker();
    worker.addEventListener('error', onBroken);
    workers.push(worker);
    return wrap<Engine>(worker);
  }

  const engine = startWorker();
  const host: Host = {
    ...browserMemory,
    async startWorker() {
      const port = await startWorker()[createEndpoint]();
      return transfer(port, [port]);
    },
  };
  void engine.setHost(proxy(host));
  return {
    engine,
    async end() {
      await within(systemClock, FAREWELL_MS, engine.leave());
      for (const worker of workers) worker.terminate();
    },
  };
}

/** No more is read than `limit`, so that a film chosen by mistake is refused at once. */
export async function readChosen(file: File, limit: number): Promise<NamedFile> {
  return { name: file.name, bytes: new Uint8Array(await file.slice(0, limit).arrayBuffer()) };
}
