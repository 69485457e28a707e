/** What the server keeps for each card beside the board. Voters who ask at the same time share a query and a commit. */
import { split } from '@tabella/shared/crypto/bytes';
import { compareText } from '@tabella/shared/lists';
import { batched } from '@tabella/shared/queues';
import { fail } from '@tabella/shared/refusal';
import type { Db } from '../../database/schema.ts';

export interface PendingBallot {
  readonly card: string;
  readonly tracker: string;
  /** As JSON. */
  readonly ballot: string;
}

export interface StoredCard {
  /** One for each guardian, or none without return codes. */
  readonly tables: readonly Uint8Array[];
  readonly sent: PendingBallot | undefined;
  readonly once: boolean;
}

const GROUPING = { size: 64, atOnce: 1 };

export class CardStore {
  readonly #db: Db;
  readonly #election: string;
  readonly #guardians: number;

  constructor(db: Db, election: string, guardians: number) {
    this.#db = db;
    this.#election = election;
    this.#guardians = guardians;
  }

  readonly byToken = batched(GROUPING, async (tokenHashes: string[]) => {
    const rows = await this.#db
      .selectFrom('locked_cards')
      .select(['token_hash', 'card', 'keystore', 'receipt_keystore'])
      .where('election', '=', this.#election)
      .where('token_hash', 'in', tokenHashes)
      .execute();
    return tokenHashes.map((hash) => rows.find((row) => row.token_hash === hash));
  });

  async stored(card: string): Promise<StoredCard> {
    const { tables, once, tracker, ballot } =
      (await this.#row(card)) ?? fail('unknown-card', 'The server holds nothing for this card.');
    return {
      tables: tables.length === 0 ? [] : split(tables, tables.length / this.#guardians),
      sent: tracker && ballot ? { card, tracker, ballot } : undefined,
      once,
    };
  }

  /** Stores the ballot as its card's only one. False if the card has another: the primary key decides a race. */
  readonly claim = batched(GROUPING, async (claims: PendingBallot[]) => {
    const rows = claims
      .filter(({ card }, index) => claims.findIndex((other) => other.card === card) === index)
      .map((sent) => ({ election: this.#election, ...sent }))
      // In one order, so that two replicas cannot deadlock.
      .sort((left, right) => compareText(left.card, right.card));
    const stored = await this.#db
      .insertInto('sent_ballots')
      .values(rows)
      // An update that changes nothing, so that each row comes back whoever wrote it.
      .onConflict((conflict) => conflict.columns(['election', 'card']).doUpdateSet({ election: this.#election }))
      .returning('tracker')
      .execute();
    return claims.map(({ tracker }) => stored.some((row) => row.tracker === tracker));
  });

  /** For a ballot that can never get a quorum of locks. */
  async release(card: string, tracker: string): Promise<void> {
    await this.#db
      .deleteFrom('sent_ballots')
      .where('election', '=', this.#election)
      .where('card', '=', card)
      .where('tracker', '=', tracker)
      .execute();
  }

  async countSent(): Promise<number> {
    const query = this.#db.selectFrom('sent_ballots').where('election', '=', this.#election);
    return (await query.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow()).count;
  }

  readonly #row = batched(GROUPING, async (cards: string[]) => {
    const rows = await this.#db
      .selectFrom('locked_cards as locked')
      .leftJoin('sent_ballots as sent', (join) =>
        join.onRef('sent.election', '=', 'locked.election').onRef('sent.card', '=', 'locked.card'),
      )
      .select(['locked.card', 'tables', 'once', 'tracker', 'ballot'])
      .where('locked.election', '=', this.#election)
      .where('locked.card', 'in', cards)
      .execute();
    return cards.map((card) => rows.find((row) => row.card === card));
  });
}
