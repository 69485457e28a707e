import { wrap, type Remote } from 'comlink';
import { accepted, refuse, type Refusal } from '@tabella/shared/refusal';
import type { Checks } from './worker.ts';
import CheckWorker from './worker.ts?worker&inline';

/** The page's end of a worker, which starts when it is first needed. */
export class BoardChecker {
  #running: { worker: Worker; checks: Remote<Checks>; broken: Promise<Refusal> } | undefined;

  /** A refusal is thrown, as the server's client does. */
  async run<Value>(call: (checks: Remote<Checks>) => Promise<Value | Refusal>): Promise<Value> {
    if (!this.#running) {
      const worker = new CheckWorker();
      const broken = new Promise<Refusal>((resolve) => {
        worker.addEventListener('error', () => {
          this.stop();
          resolve(refuse('unavailable', 'The code that checks proofs could not be started.'));
        });
      });
      this.#running = { worker, checks: wrap<Checks>(worker), broken };
    }
    return accepted<Value>(await Promise.race([call(this.#running.checks), this.#running.broken]));
  }

  /** Calls under way never end. */
  stop(): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
  }
}

/** For quick checks. A whole verification takes a worker of its own, so that it can be stopped. */
export const checker = new BoardChecker();
