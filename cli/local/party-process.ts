import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs';
import { packagePath } from '@tabella/native/package-root';
import { fail } from '@tabella/shared/refusal';

const STOP_WITHIN_MS = 8000;

/** One `tabella` process, which ends with this one at the latest. */
export class PartyProcess {
  readonly name: string;
  readonly logFile: string;
  readonly #args: readonly string[];
  readonly #env: NodeJS.ProcessEnv;
  #running: { child: ChildProcess; ended: Promise<void> } | undefined;
  /** Called when it ends by itself after it was ready. */
  onCrash: () => void = () => undefined;

  constructor(name: string, args: readonly string[], env: NodeJS.ProcessEnv, logFile: string) {
    this.name = name;
    this.#args = args;
    this.#env = env;
    this.logFile = logFile;
  }

  get pid(): number | undefined {
    return this.#running?.child.pid;
  }

  /** Resolves when it listens. If it ends before that, throws what it said. `program` may be another version. */
  async start(program = packagePath('scripts', 'tabella.mjs')): Promise<void> {
    const log = openSync(this.logFile, 'a', 0o600);
    const logStart = fstatSync(log).size;
    const child = spawn(process.execPath, [program, ...this.#args], {
      env: this.#env,
      stdio: ['ignore', log, log, 'ipc'],
    });
    closeSync(log);
    const ended = new Promise<void>((resolve) => child.once('exit', () => resolve()).once('error', () => resolve()));
    const running = (this.#running = { child, ended });

    const ready = await Promise.race([
      new Promise<true>((resolve) => child.once('message', () => resolve(true))),
      ended,
    ]);
    if (!ready) {
      if (this.#running === running) this.#running = undefined;
      const said = readFileSync(this.logFile).subarray(logStart).toString().trim().slice(-2000);
      const cause = said || `It ended with ${child.signalCode ?? `status ${child.exitCode}`}.`;
      fail('unavailable', `The ${this.name} did not start. ${cause}`);
    }
    void ended.then(() => {
      if (this.#running !== running) return;
      this.#running = undefined;
      this.onCrash();
    });
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    if (!running) return;
    running.child.kill(signal);
    const overdue = setTimeout(() => running.child.kill('SIGKILL'), STOP_WITHIN_MS);
    await running.ended;
    clearTimeout(overdue);
  }
}
