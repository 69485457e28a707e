/** Time that passes only when a test says so. */

/** Lets everything run that waits only for other promises. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

export class ManualClock {
  #offset;
  #elapsed = 0;
  /** By their time, and then in the order in which they were set. */
  #timers = [];

  constructor(now = Date.parse('2030-01-01T00:00:00Z')) {
    this.#offset = now;
  }

  now = () => this.#offset + this.#elapsed;
  elapsed = () => this.#elapsed;

  after = (ms, call) => {
    const timer = { at: this.#elapsed + Math.max(0, ms), call };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return () => void (this.#timers = this.#timers.filter((other) => other !== timer));
  };

  get pendingTimers() {
    return this.#timers.length;
  }

  /** Sets the date forward or back, as an operator or a time server does. No time passes, so no timer fires. */
  step(ms) {
    this.#offset += ms;
  }

  /** Lets time pass. Each timer fires at its own time, and what it began runs before the next one fires. */
  async advance(ms) {
    const end = this.#elapsed + ms;
    await settle();
    while (this.#fireNext(end)) await settle();
    this.#elapsed = Math.max(this.#elapsed, end);
  }

  /** Lets time pass until the promise settles, and gives its outcome. It throws if that takes more than `limitMs`. */
  async until(promise, limitMs = 3_600_000) {
    const end = this.#elapsed + limitMs;
    let settled = false;
    const done = () => (settled = true);
    promise.then(done, done);
    for (await settle(); !settled; await settle()) {
      if (this.#timers[0]?.at > end) throw new Error(`Still waiting after ${limitMs} ms on the manual clock`);
      // With no timer left, it waits for something real, such as a file.
      if (this.#timers.length === 0) await new Promise((resolve) => setTimeout(resolve, 1));
      else this.#fireNext(end);
    }
    return promise;
  }

  #fireNext(end) {
    if (!(this.#timers[0]?.at <= end)) return false;
    const { at, call } = this.#timers.shift();
    this.#elapsed = Math.max(this.#elapsed, at);
    call();
    return true;
  }
}
