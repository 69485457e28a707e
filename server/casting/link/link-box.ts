/** The server's part in a vote by link: it checks the ballot, the registrar locks it, and both sign the board that holds it. */
import { ballotEntry } from '@tabella/shared/board/entries';
import type { Receipt } from '@tabella/shared/board/receipt';
import { publicCardOf } from '@tabella/shared/board/state';
import type { BallotOfCard } from '@tabella/shared/casting/link/ballot-checks';
import { ballotsLeft, cardThatMayCast, currentCardOf, linkOf } from '@tabella/shared/casting/link/state';
import { sleep } from '@tabella/shared/clock';
import { trackerOf, type LinkBallot } from '@tabella/shared/format/ballots';
import { batched } from '@tabella/shared/queues';
import { accepted, fail, isRefusal, type Refusal } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { referenceTo } from '@tabella/shared/tasks/environment';
import { receiptAt } from '../../board/receipts.ts';
import type { RepeatStatus } from '../cards/card-login.ts';
import type { StoredCard } from '../cards/card-store.ts';
import { pastClosing } from '../cards/live-cards.ts';
import type { BallotBox, CastingParts } from '../scheme.ts';
import { checkReady } from './readiness.ts';
import { Witness } from './witness.ts';

const LAST_BALLOTS_MS = 5000;

export class LinkBox implements BallotBox {
  readonly howToCast = 'Cast a ballot by link.';
  readonly #parts: CastingParts;
  readonly #witness: Witness;
  /** By card. Of two ballots at once only one can stand, and its voter should get no notice of the other. */
  readonly #underWay = new Map<string, Promise<unknown>>();

  constructor(parts: CastingParts) {
    this.#parts = parts;
    this.#witness = new Witness(parts);
  }

  /** A card's keystore holds nothing that opens a ballot. */
  isKeystoreSpent(): boolean {
    return false;
  }

  async eraseSpent(): Promise<void> {}

  async cardStatus(id: string, { once }: StoredCard): Promise<RepeatStatus> {
    const { board } = this.#parts;
    const [ballot, left] = [board.state.cards.get(id)?.ballot, ballotsLeft(board.state, id)];
    return {
      ballotsLeft: once ? Math.min(left, ballot ? 0 : 1) : left,
      castAt: ballot ? await board.appendedAt(ballot.index) : null,
    };
  }

  checkReady(): Promise<Refusal | undefined> {
    return checkReady(this.#parts);
  }

  async awaitLastBallots(): Promise<void> {
    if (this.#underWay.size > 0)
      await Promise.race([Promise.allSettled(this.#underWay.values()), sleep(this.#parts.clock, LAST_BALLOTS_MS)]);
  }

  async cast(id: string, ballot: LinkBallot): Promise<Receipt> {
    if (ballot.card !== id) fail('forbidden', 'The ballot is for another card than the one that logged in.');
    const tracker = trackerOf(this.#parts.board.election.fingerprint, ballot);
    const entry = await this.#inTurn(id, () => this.#putOnBoard(ballot, tracker));
    return this.#cosignedReceipt(tracker, entry);
  }

  /** While the registrar is away, under the best checkpoint that there is. */
  async receipt(tracker: string): Promise<Receipt> {
    const index = await this.#indexOf(tracker);
    const checkpoint = (await this.#witness.checkpointFor(index)) ?? { size: this.#parts.board.size };
    return receiptAt(this.#parts, { tracker, index, ...checkpoint });
  }

  async latest(id: string): Promise<Receipt> {
    const card = currentCardOf(this.#parts.board.state, id) ?? fail('not-found', 'The board has no card with that id.');
    return this.#cosignedReceipt(card.ballot?.tracker ?? fail('not-found', 'This voter has cast no ballot.'));
  }

  async standing(tracker: string): Promise<'in-the-box' | 'superseded'> {
    await this.#indexOf(tracker);
    return this.#parts.board.state.ballots.has(tracker) ? 'in-the-box' : 'superseded';
  }

  async #inTurn<T>(card: string, action: () => Promise<T>): Promise<T> {
    const result = (this.#underWay.get(card) ?? Promise.resolve()).then(action, action);
    this.#underWay.set(card, result);
    try {
      return await result;
    } finally {
      if (this.#underWay.get(card) === result) this.#underWay.delete(card);
    }
  }

  /** Gives the entry, unless the board held it already. After a crash before the commit, a repeat gets the same lock. */
  async #putOnBoard(ballot: LinkBallot, tracker: string): Promise<string | undefined> {
    const { board, clock } = this.#parts;
    // A board that may be behind can judge no ballot, and must not cause a notice of one that it will not take.
    await board.mayAppend();
    if (this.#foldedAt(tracker) !== undefined) return undefined;
    const card = publicCardOf(accepted(cardThatMayCast(board.state, ballot)));
    if (pastClosing(board.state, clock)) fail('closed', 'Voting has closed.');
    const fault = await this.#check({ card, ballot });
    if (fault) fail('invalid-ballot', fault.message);
    const locked = await this.#witness.lock(ballot).catch(async (error: unknown) => {
      // The registrar refuses a repeat if another replica has appended the ballot meanwhile.
      await board.refresh();
      if (this.#foldedAt(tracker) === undefined) throw error;
    });
    if (!locked) return undefined;
    let entry: string | undefined;
    // Under the board's lock, where this is ordered strictly against another ballot, a revocation and the close. The
    // clock no longer matters: the registrar has found it in time, and told the voter.
    await board.append((state) => {
      if (this.#foldedAt(tracker) !== undefined) return undefined;
      const refusal = cardThatMayCast(state, ballot);
      return isRefusal(refusal) ? refusal : (entry = ballotEntry(state.manifest, locked));
    }, toInstant(clock.now()));
    return entry;
  }

  async #cosignedReceipt(tracker: string, entry?: string): Promise<Receipt> {
    const index = await this.#indexOf(tracker);
    const checkpoint =
      (await this.#witness.checkpointFor(index)) ??
      fail('unavailable', 'The ballot is on the board, but the registrar has not confirmed that yet.');
    return receiptAt(this.#parts, { tracker, index, ...checkpoint }, entry);
  }

  #foldedAt(tracker: string): number | undefined {
    const { state } = this.#parts.board;
    return state.ballots.get(tracker)?.index ?? linkOf(state).superseded.get(tracker);
  }

  /** Of a committed entry. One that is being committed may yet fail. */
  async #indexOf(tracker: string): Promise<number> {
    const { board } = this.#parts;
    if ((this.#foldedAt(tracker) ?? -1) >= board.size) await board.refresh();
    const index = this.#foldedAt(tracker) ?? Infinity;
    return index < board.size ? index : fail('not-found', 'No ballot with this tracker is on the board.');
  }

  readonly #check = batched({ size: 64, atOnce: 2 }, (items: BallotOfCard[]) =>
    this.#parts.runner.run('checkLinkBallots', { election: referenceTo(this.#parts.board.election), items }),
  );
}
