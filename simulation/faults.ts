/** Faults that are nobody's cheating: crashes at writes, bad messages, freezes and wrong clocks. A seed decides them all. */
import { sleep } from '@tabella/shared/clock';
import { integerSource, seededRandom } from '@tabella/shared/crypto/random';

const HOUR_MS = 3_600_000;
/** How long a party waits for an answer that never comes. */
const SILENCE_MS = 120_000;
const FINE = 1_000_000;

export class RandomFaults {
  /** Every write, message and fault, with its time. */
  trace = [];
  counts = { lost: 0, repeated: 0, freezes: 0, steps: 0 };
  /** As [party, moment]. */
  crashes = [];
  /** When each party could not be heard, or could not act, as { id, cause, from, to }. */
  outages = [];
  /** Of starts after a crash. */
  errors = [];
  #clock;
  #below;
  #intensity;
  #rates;
  #crashRates = new Map();
  #site;

  /** `intensity` scales the chance of every fault. */
  constructor(seed, clock, intensity) {
    this.#intensity = intensity;
    this.#clock = clock;
    this.#below = integerSource(seededRandom('faults', seed), 1024);
    // Each seed leaves some kinds of fault out. Otherwise the frequent ones would explain away what the rare ones do.
    this.#rates = {
      lost: this.#pick([0, 0.02, 0.08]),
      repeated: this.#pick([0, 0.05, 0.15]),
      freeze: this.#pick([0, 0.003, 0.01]),
      step: this.#pick([0, 0.003, 0.01]),
    };
  }

  begin(site) {
    this.#site = site;
    for (const id of [...site.ids, ...site.laptopIds])
      this.#crashRates.set(id, this.#pick([0, 0.15, 0.3, 0.4]) / (id === 'server' ? 2 : 1));
  }

  /** Whatever is down, frozen or wrong still recovers in its own time. */
  end() {
    this.#site = undefined;
  }

  note(line) {
    this.trace.push(`${this.#clock.elapsed()} ${line}`);
  }

  delay = (_id, kind) => (this.#site ? this.#below(kind === 'disk' ? 8 : 40) : 0);

  onWrite = (id, moment, what) => {
    const site = this.#site;
    this.note(`${id} ${moment} writing ${what.slice(0, 60)}`);
    if (!site || !this.#chance(this.#crashRates.get(id))) return;
    this.crashes.push([id, moment]);
    site.party(id).crash();
    const downMs = this.#chance(0.03) ? 3000 + this.#below(5000) : 10 + this.#below(300);
    this.#outage(id, 'crashes', downMs);
    site.machine(id).clock.after(downMs, () => {
      this.note(`${id} starts`);
      site
        .party(id)
        .start()
        .catch((error) => this.errors.push(error));
    });
  };

  carry = async (from, to, request, deliver) => {
    const name = `${from} > ${to} ${request.method} ${request.path}`;
    const send = async () => {
      const answer = await deliver();
      this.note(`${name} ${answer.status}`);
      return answer;
    };
    if (!this.#site) return send();
    this.#disturb(this.#site.machine(from) && this.#pick([true, false]) ? from : to);
    await this.#travel();
    if (this.#chance(this.#rates.repeated)) {
      this.counts.repeated++;
      this.#clock.after(this.#below(3000), () => send().catch(() => undefined));
    }
    await this.#maybeLose(from, to, `the request ${name}`);
    const answer = await send();
    await this.#maybeLose(from, to, `the answer to ${name}`);
    await this.#travel();
    return answer;
  };

  #travel() {
    return sleep(this.#clock, this.#below(this.#chance(0.05) ? 400 : 10));
  }

  /** Mostly the connection breaks. Now and then the caller hears nothing until it gives up. */
  async #maybeLose(from, to, what) {
    if (!this.#site || !this.#chance(this.#rates.lost / 2)) return;
    this.counts.lost++;
    const silent = this.#chance(0.003);
    this.#outage(
      from === 'server' ? to : from,
      silent ? `waits for ${what}` : `loses ${what}`,
      silent ? SILENCE_MS : 0,
    );
    if (silent) await sleep(this.#clock, SILENCE_MS);
    throw new Error('the connection broke');
  }

  #disturb(id) {
    const machine = this.#site.machine(id);
    if (this.#chance(this.#rates.freeze) && !machine.frozen) {
      // A long one outlasts the server's patience with a guardian.
      const ms = this.#chance(0.05) ? 70_000 : 100 + this.#below(6000);
      this.counts.freezes++;
      this.#outage(id, 'freezes', ms);
      void machine.freeze(ms);
    }
    if (this.#chance(this.#rates.step) && machine.skewMs === 0) {
      const ms = this.#chance(0.05) ? 40_000 : 100 + this.#below(4000);
      machine.skewMs = this.#pick([-1, 1]) * this.#pick([20_000, 2 * HOUR_MS]);
      this.counts.steps++;
      this.#outage(id, `steps its clock by ${machine.skewMs}`, ms);
      this.#clock.after(ms, () => (machine.skewMs = 0));
    }
  }

  #outage(id, cause, ms) {
    const from = this.#clock.elapsed();
    this.outages.push({ id, cause, from, to: from + ms });
    this.note(`${id} ${cause}, for ${ms} ms`);
  }

  #chance(rate) {
    return this.#below(FINE) < rate * this.#intensity * FINE;
  }

  #pick(items) {
    return items[this.#below(items.length)];
  }
}
