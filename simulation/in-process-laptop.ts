/** A visiting guardian's laptop. Its notes outlast a crash, and its owner then opens the page again. */
import { isCallOf } from '@tabella/cli/simulate/faults/stage';
import { transientMemory } from '@tabella/mixnet/core/visit/memory';
import { backend } from '@tabella/native/backend';
import { AUTHORITY_ROUTES } from '@tabella/shared/api/board';
import { seededRandom } from '@tabella/shared/crypto/random';
import { Life } from './in-process-party.ts';

export class InProcessLaptop {
  /** What is durable. */
  memory = transientMemory();
  /** The names of the notes in it. */
  noted = new Set();
  #options;
  #life;
  #crashed;
  #started;

  constructor(options) {
    this.#options = options;
  }

  get running() {
    return this.#life !== undefined;
  }

  async start() {
    this.#life = new Life(this.#options.clock);
    this.#crashed = signal();
    this.#started?.give();
  }

  crash() {
    if (!this.#life) return;
    this.#life.over = true;
    this.#life = undefined;
    this.#started = signal();
    this.#crashed.give();
  }

  /** A `Laptop`. Time passes meanwhile. */
  open = (use) => this.#options.passTime(this.#persist(use));

  async #persist(use) {
    for (;;) {
      while (!this.#life) await this.#started.given;
      const done = await Promise.race([use(this.#environment()).then((value) => ({ value })), this.#crashed.given]);
      if (done) return done.value;
    }
  }

  /** A visit's only writes are its notes and its entries on the board, so it may crash around each of those. */
  #environment() {
    const [{ random, runner, log, server, onWrite, diskDelay }, life] = [this.#options, this.#life];
    const write = (what, action) =>
      life.during(async () => {
        await diskDelay();
        if (!life.over) onWrite('before', what);
        if (life.over) return undefined;
        const result = await action();
        if (!life.over) onWrite('after', what);
        return result;
      });
    const send = life.transport(server);
    return {
      ...{ random, backend, log, clock: life.clock },
      runner: { ...runner, run: (name, input) => life.during(() => runner.run(name, input)) },
      memory: {
        read: (key) => life.during(() => this.memory.read(key)),
        keep: (key, name, value) =>
          write(`the note ${name}`, () => this.memory.keep(key, name, value).finally(() => this.noted.add(name))),
      },
      connect: () => (request) =>
        isCallOf(AUTHORITY_ROUTES.append, request) ? write('an entry', () => send(request)) : send(request),
      // The cost of scrypt would be most of a test.
      stretch: async (passphrase, { salt }) => seededRandom('stretched', passphrase, salt)(32),
    };
  }
}

function signal() {
  let give;
  const given = new Promise((resolve) => (give = () => resolve(undefined)));
  return { give, given };
}
