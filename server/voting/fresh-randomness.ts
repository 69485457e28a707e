/** Two ballots with one `r` show whether they hold the same choices, and a device that repeats itself has no secrets. */
import { fromBase64Url } from '@tabella/shared/crypto/bytes';
import { contentHash } from '@tabella/shared/crypto/hash';
import type { Ballot } from '@tabella/shared/election/ballot';
import type { CodeElection } from '@tabella/shared/election/election';
import { compareText } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { batched } from '@tabella/service/queues';
import { raiseAlarm } from '../alarms/alarms.ts';
import type { Services } from '../context.ts';

interface Use {
  readonly card: string;
  /** The hashes of `g^r` and `g^r'`. */
  readonly powers: readonly string[];
}

const ALARM =
  "A ballot was refused because its encryption randomness was seen on another card. Some voters' devices may have a " +
  'broken random generator, or run altered code. Run "tabella monitor" against this server.';

export class FreshRandomness {
  readonly #services: Services;
  readonly #election: string;

  constructor(services: Services, election: string) {
    this.#services = services;
    this.#election = election;
  }

  /** Only for a ballot whose proof holds. Its sender then knows `r` and `r'`, so nobody can use up another's. */
  async insist({ suite }: CodeElection, { card, vote, codes }: Ballot): Promise<void> {
    const { elementLength } = suite.group;
    const powers = [vote, codes].map((part) => contentHash(fromBase64Url(part).subarray(0, elementLength)));
    if (await this.#claim({ card, powers })) return;
    await raiseAlarm(this.#services, { kind: 'repeated-randomness', subject: this.#election }, ALARM);
    fail('invalid-ballot', "The ballot's randomness was seen on another card, so this device is not safe to vote on.");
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
