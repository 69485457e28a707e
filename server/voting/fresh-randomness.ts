/** Two ballots with one `r` show whether they hold the same choices, and a device that repeats itself has no secrets. */
import type { BoardState } from '@tabella/shared/board/state';
import { randomnessOf } from '@tabella/shared/board/voting-steps';
import type { Ballot } from '@tabella/shared/casting/return-codes/ballot';
import { compareText } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { batched } from '@tabella/service/queues';
import { raiseAlarm } from '../alarms/alarms.ts';
import type { Services } from '../context.ts';

interface Use {
  readonly card: string;
  /** The hashes of `g^r` and `g^r'`, or a browser's sample. */
  readonly powers: readonly string[];
}

const ADVICE =
  "Some voters' devices may have a broken random generator, or run altered code. " +
  'Run "tabella monitor" against this server.';

export class FreshRandomness {
  readonly #services: Services;
  readonly #election: string;

  constructor(services: Services, election: string) {
    this.#services = services;
    this.#election = election;
  }

  /**
   * A device mixes the start code into its randomness, so the ballots of two cards differ however bad their browsers'
   * generators are. Only a sample from before that mixing can show the fault.
   */
  async insistOnSample(card: string, sample: string): Promise<void> {
    // Set apart, so that no sample can use up a ballot's power.
    if (await this.#claim({ card, powers: [`sample ${sample}`] })) return;
    await this.#alarm("A login was refused because its browser's random bytes were seen on another card.");
    fail('weak-randomness', "This browser's random bytes were seen on another card, so it is not safe to vote on.");
  }

  /** Only for a ballot whose proof holds. Its sender then knows `r` and `r'`, so nobody can use up another's. */
  async insist(state: BoardState, { card, vote, codes }: Ballot): Promise<void> {
    const [a, c] = [randomnessOf(state, vote), randomnessOf(state, codes)];
    // A restored database lacks the claims of the ballots that the board has taken back.
    const boarded = state.randomness.has(a) && !state.cards.get(card)?.ballot;
    if (!boarded && (await this.#claim({ card, powers: [a, c] }))) return;
    await this.#alarm('A ballot was refused because its encryption randomness was seen on another card.');
    fail('invalid-ballot', "The ballot's randomness was seen on another card, so this device is not safe to vote on.");
  }

  #alarm(what: string): Promise<void> {
    return raiseAlarm(this.#services, { kind: 'repeated-randomness', subject: this.#election }, `${what} ${ADVICE}`);
  }

  /** The primary key decides a race, between replicas too. */
  readonly #claim = batched({ size: 64, atOnce: 1 }, async (uses: Use[]) => {
    const first = new Map(
      uses.toReversed().flatMap(({ card, powers }) => powers.map((power) => [power, card] as const)),
    );
    const rows = Array.from(first, ([power, card]) => ({ election: this.#election, power, card }));
    const owners = await this.#services.db
      .insertInto('used_randomness')
      // In one order, so that two replicas cannot deadlock.
      .values(rows.sort((left, right) => compareText(left.power, right.power)))
      .onConflict((conflict) => conflict.columns(['election', 'power']).doUpdateSet({ election: this.#election }))
      .returning(['power', 'card'])
      .execute();
    return uses.map(({ card, powers }) => owners.every((row) => row.card === card || !powers.includes(row.power)));
  });
}
