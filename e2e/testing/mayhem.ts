/** Kills the parties of an installation and spoils their messages, as a seed decides. */
import { setTimeout } from 'node:timers/promises';
import { isCallOf } from '@tabella/cli/simulate/faults/stage';
import { AUTHORITY_ROUTES, BOARD_ROUTES } from '@tabella/shared/api/board';
import { integerSource, seededRandom, shuffled } from '@tabella/shared/crypto/random';
import { range } from '@tabella/shared/lists';

/** With about how many messages each takes, so that a kill can fall anywhere in it. */
const MESSAGES_IN = { ceremony: 50, cards: 6, voting: 50, closing: 15, counting: 50 };
export const PHASES = Object.keys(MESSAGES_IN);
const MAX_KILLS_PER_PHASE = 4;
/** Of a hundred messages. */
const SHARE = { lost: 3, unanswered: 3, repeated: 4, delayed: 10 };
const MAX_MS = { delay: 300, repeat: 3000, aim: 40, down: 600, start: 180_000 };

export class Mayhem {
  /** Each `{ victim, phase }` that was carried out. */
  kills = [];
  messages = { sent: 0, lost: 0, unanswered: 0, repeated: 0, delayed: 0 };
  /** Whatever went wrong that no kill explains. */
  surprises = [];
  #installation;
  #postgres;
  #below;
  #planned;
  #down = new Map();
  #now = { election: '', phase: '', messages: 0, fuses: [] };
  #ended = false;

  constructor({ installation, postgres, network, kills, seed }) {
    [this.#installation, this.#postgres] = [installation, postgres];
    this.#below = integerSource(seededRandom('mayhem', seed));
    const random = seededRandom('plan', seed);
    const victims = shuffled(random, ['postgres', ...installation.processes.map(({ name }) => name)]);
    const pairs = victims.length * PHASES.length;
    // Each round of victims meets the phases one further on, so every pair comes up before any comes twice.
    this.#planned = range(kills).map((count) => ({
      victim: victims[count % victims.length],
      phase: PHASES[((count % victims.length) + Math.floor((count % pairs) / victims.length)) % PHASES.length],
    }));
    for (const party of installation.processes) {
      party.onCrash = () => {
        this.surprises.push(`The ${party.name} ended by itself.`);
        this.#bringDown(party.name);
      };
    }
    network.wrap((request, forward, link) => this.#watch(request, forward, link));
    network.wrap((request, forward) => this.#spoil(request, forward));
  }

  get done() {
    return this.#planned.length === 0;
  }

  /** For the phases that an official begins. The others are read from the board. */
  enter(election, phase) {
    const due = this.#planned.filter((kill) => kill.phase === phase).slice(0, MAX_KILLS_PER_PHASE);
    const fuses = due.map((kill) => ({ kill, after: 1 + this.#below(MESSAGES_IN[phase]) }));
    this.#now = { election, phase, messages: 0, fuses };
  }

  /** Waits until everything runs again. */
  async recover() {
    this.#now = { ...this.#now, fuses: [] };
    await Promise.all(this.#down.values());
  }

  async end() {
    this.#ended = true;
    await this.recover();
  }

  async #spoil(request, forward) {
    const happens = (mishap) => !this.#ended && this.#below(100) < SHARE[mishap] && ++this.messages[mishap];
    this.messages.sent++;
    if (happens('delayed')) await setTimeout(this.#below(MAX_MS.delay));
    if (happens('lost')) throw new Error('Lost');
    if (happens('repeated'))
      void setTimeout(this.#below(MAX_MS.repeat)).then(() => forward(request).catch(() => undefined));
    const answer = await forward(request);
    if (happens('unanswered')) throw new Error('Lost');
    return answer;
  }

  async #watch(request, forward, { from }) {
    const now = this.#now;
    if (from === 'official' || !request.path.includes(`/${now.election}/`)) return forward(request);
    now.messages++;
    const lit = now.fuses.find(({ kill, after }) => after <= now.messages && !this.#down.has(kill.victim));
    if (lit) {
      now.fuses = now.fuses.filter((fuse) => fuse !== lit);
      this.#planned = this.#planned.filter((kill) => kill !== lit.kill);
      this.kills.push(lit.kill);
      this.#bringDown(lit.kill.victim);
    }
    const answer = await forward(request);
    if (answer.status === 200 && isCallOf(AUTHORITY_ROUTES.append, request)) await this.#notePhase(now);
    return answer;
  }

  async #notePhase(now) {
    const params = { election: now.election };
    const { phase } = await this.#installation.call(BOARD_ROUTES.status, params).catch(() => ({}));
    const next = { 'ceremony ready': 'cards', 'closing counting': 'counting' }[`${now.phase} ${phase}`];
    if (next && now === this.#now) this.enter(now.election, next);
  }

  #bringDown(victim) {
    const [aim, pause] = [this.#below(MAX_MS.aim), this.#below(MAX_MS.down)];
    const back = setTimeout(aim)
      .then(() => (victim === 'postgres' ? this.#postgres.crash(pause) : this.#restart(victim, pause)))
      .catch((error) => this.surprises.push(`The ${victim} did not come back. ${error.message}`))
      .finally(() => this.#down.delete(victim));
    this.#down.set(victim, back);
  }

  /** As a supervisor would. Only a server whose database is away has a reason not to start. */
  async #restart(name, pause) {
    const party = this.#installation.process(name);
    await party.stop('SIGKILL');
    await setTimeout(pause);
    for (;;) {
      const [killsBefore, wasDown] = [this.kills.length, this.#down.has('postgres')];
      try {
        const stuck = setTimeout(MAX_MS.start, 'stuck', { ref: false });
        if (await Promise.race([party.start(), stuck])) this.surprises.push(`The ${name} never became ready.`);
        return;
      } catch (error) {
        const excused = wasDown || this.kills.slice(killsBefore).some(({ victim }) => victim === 'postgres');
        if (name !== 'server' || !excused) throw error;
        await this.#down.get('postgres');
      }
    }
  }
}
