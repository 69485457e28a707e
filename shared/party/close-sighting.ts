import type { BoardFollower } from './board-follower.ts';
import type { Table } from './store.ts';

/** When a party first saw that voting had closed. It is stored, so that a restart cannot make an early close look timely. */
export class CloseSighting {
  readonly #follower: BoardFollower;
  readonly #table: Table<number, string>;

  constructor(follower: BoardFollower) {
    this.#follower = follower;
    this.#table = follower.party.store.table('close-sightings');
  }

  get at(): number | undefined {
    return this.#table.get(this.#follower.electionId);
  }

  async note(): Promise<void> {
    const { party, electionId } = this.#follower;
    await party.store.write(() => this.#table.putSync(electionId, party.clock.now()));
  }
}
