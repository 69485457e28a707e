/** The server's challenges and their points, which outlast a restart. */
import type { Database } from 'lmdb';
import type { Random } from '@tabella/shared/crypto/random';
import { accepted, fail } from '@tabella/shared/refusal';
import type { LmdbStore } from '@tabella/service/lmdb-store';
import type { ChallengeStatus } from '../api.ts';
import type { FoundPoint } from '../rho/challenge.ts';
import { checkPoints, collect, type PointStore } from '../rho/collector.ts';
import { Curve } from '../rho/curve.ts';
import { makeChallenge } from './make-challenge.ts';

/** Anyone may ask for a challenge, so the oldest solved ones make room. */
const MAX_SOLVED_KEPT = 20;

interface Kept extends ChallengeStatus {
  readonly number: number;
}

const standingOf = ({ number: _, ...standing }: Kept): ChallengeStatus => standing;

export class Challenges {
  readonly #store: LmdbStore;
  readonly #random: Random;
  readonly #challenges: Database<Kept, string>;
  /** Both by a challenge's id, a slash, and an x or a volunteer's id. */
  readonly #points: Database<FoundPoint, string>;
  readonly #volunteers: Database<true, string>;
  readonly #curves = new Map<string, Curve>();

  constructor(store: LmdbStore, random: Random) {
    this.#store = store;
    this.#random = random;
    this.#challenges = store.table('challenges');
    this.#points = store.table('points');
    this.#volunteers = store.table('volunteers');
  }

  list(): ChallengeStatus[] {
    return this.#newestFirst().map(standingOf);
  }

  /** An unsolved challenge of this size: the one that exists, so that volunteers work together, or a new one. */
  open(bits: number): Promise<ChallengeStatus> {
    return this.#store.write(() => {
      const all = this.#newestFirst();
      const unsolved = all.find(({ challenge, logarithm }) => challenge.bits === bits && logarithm === null);
      if (unsolved) return standingOf(unsolved);
      const challenge = makeChallenge(bits, this.#random);
      const made = { number: (all[0]?.number ?? 0) + 1, challenge, points: 0, volunteers: 0, logarithm: null };
      this.#challenges.putSync(challenge.id, made);
      for (const old of all.filter(({ logarithm }) => logarithm !== null).slice(MAX_SOLVED_KEPT))
        this.#challenges.removeSync(old.challenge.id);
      return standingOf(made);
    });
  }

  /** All of the points or none. On return they are on disk. */
  async report(id: string, volunteer: string, points: readonly FoundPoint[]): Promise<ChallengeStatus> {
    const before = this.#find(id);
    if (before.logarithm !== null || points.length === 0) return standingOf(before);
    const curve = this.#curves.get(id) ?? new Curve(before.challenge);
    this.#curves.set(id, curve);
    accepted(checkPoints(curve, points));

    return this.#store.write(() => {
      const kept = this.#find(id);
      if (kept.logarithm !== null) return standingOf(kept);
      const { added, logarithm } = collect(curve, this.#pointsOf(id), points);
      const isNew = added > 0 && !this.#volunteers.doesExist(`${id}/${volunteer}`);
      if (isNew) this.#volunteers.putSync(`${id}/${volunteer}`, true);
      const after = { ...kept, points: kept.points + added, volunteers: kept.volunteers + Number(isNew), logarithm };
      this.#challenges.putSync(id, after);
      if (logarithm !== null) this.#dropWorkOf(id);
      return standingOf(after);
    });
  }

  #newestFirst(): Kept[] {
    return Array.from(this.#challenges.getRange(), ({ value }) => value).sort((a, b) => b.number - a.number);
  }

  #find(id: string): Kept {
    return this.#challenges.get(id) ?? fail('not-found', 'The lab has no such challenge. It solves only its own.');
  }

  #pointsOf(id: string): PointStore {
    return { get: (x) => this.#points.get(`${id}/${x}`), set: (x, point) => this.#points.putSync(`${id}/${x}`, point) };
  }

  #dropWorkOf(id: string): void {
    this.#curves.delete(id);
    for (const table of [this.#points, this.#volunteers]) {
      for (const key of [...table.getKeys({ start: `${id}/`, end: `${id}/~` })]) table.removeSync(key);
    }
  }
}
