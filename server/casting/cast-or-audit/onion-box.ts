/** The server's part in casting an onion: it goes on the board, and every auditor cosigns that. */
import { AUDITOR_ROUTES } from '@tabella/shared/api/auditor';
import { readCheckpoint } from '@tabella/shared/board/checkpoint';
import { ballotEntry } from '@tabella/shared/board/entries';
import type { Receipt } from '@tabella/shared/board/receipt';
import { publicCardOf } from '@tabella/shared/board/state';
import type { OnionOfCard } from '@tabella/shared/casting/cast-or-audit/onion-checks';
import { trackerOf, type OnionBallot } from '@tabella/shared/format/ballots';
import { batched, coalesced } from '@tabella/shared/queues';
import { accepted, fail, isRefusal } from '@tabella/shared/refusal';
import { referenceTo } from '@tabella/shared/tasks/environment';
import { receiptFor } from '../../board/receipts.ts';
import { cardThatMayVoteNow } from '../cards/live-cards.ts';
import type { BallotBox, CastingParts } from '../scheme.ts';

export class OnionBox implements BallotBox {
  readonly howToCast = 'Cast an onion.';
  readonly #parts: CastingParts;
  /** The newest checkpoint that every auditor has cosigned. */
  #witnessed = { size: 0, note: '' };

  constructor(parts: CastingParts) {
    this.#parts = parts;
  }

  /** A card's keystore holds nothing that opens an onion. */
  isKeystoreSpent(): boolean {
    return false;
  }

  async eraseSpent(): Promise<void> {}

  async cast(id: string, ballot: OnionBallot): Promise<Receipt> {
    const { board, clock } = this.#parts;
    if (ballot.card !== id) fail('forbidden', 'The ballot is for another card than the one that logged in.');
    const tracker = trackerOf(board.election.fingerprint, ballot);
    const known = board.state.ballots.has(tracker) ? board.state.cards.get(id) : undefined;
    const card = publicCardOf(known ?? accepted(cardThatMayVoteNow(board.state, id, clock)));
    // A repeat is checked too: the first one's commit may yet fail, and then this one goes on the board.
    const fault = await this.#check({ card, ballot });
    if (fault) fail('invalid-ballot', fault.message);
    let entry: string | undefined;
    // Under the board's lock, where this is ordered strictly against another onion, a revocation and the close.
    await board.append((state) => {
      if (state.ballots.has(tracker)) return undefined;
      const refusal = cardThatMayVoteNow(state, id, clock);
      return isRefusal(refusal) ? refusal : (entry = ballotEntry(state.manifest, { ballot }));
    });
    if (!(await this.#isWitnessed(tracker)))
      fail('unavailable', 'The ballot is on the board, but not every auditor has confirmed that yet.');
    return receiptFor(this.#parts, tracker, entry, this.#witnessed);
  }

  /** While an auditor is away, under the best checkpoint that there is. */
  async receipt(tracker: string): Promise<Receipt> {
    return receiptFor(
      this.#parts,
      tracker,
      undefined,
      (await this.#isWitnessed(tracker)) ? this.#witnessed : undefined,
    );
  }

  async #isWitnessed(tracker: string): Promise<boolean> {
    const { index } = this.#parts.board.state.ballots.get(tracker) ?? { index: Infinity };
    if (index >= this.#witnessed.size && index < Infinity) await this.#witness().catch(() => undefined);
    return index < this.#witnessed.size;
  }

  /** Voters who cast at the same time share one round. */
  readonly #witness = coalesced(async () => {
    const { board, cosignatures, parties } = this.#parts;
    const { id: election, size } = board;
    const lines = await Promise.all(
      parties.auditors.map(async (auditor) => {
        const line =
          cosignatures.lineOf(auditor.party.id, size) ??
          (await auditor.ask((call) => call(AUDITOR_ROUTES.cosign, { election }, { size }))).cosignature;
        await cosignatures.add(auditor.party.id, { size, line });
        return line;
      }),
    );
    const note = board.checkpoint(size) + lines.join('');
    if (accepted(readCheckpoint(board.state.manifest, note)).auditors.length === lines.length)
      this.#witnessed = { size, note };
  });

  readonly #check = batched({ size: 64, atOnce: 2 }, (items: OnionOfCard[]) =>
    this.#parts.runner.run('checkOnions', { election: referenceTo(this.#parts.board.election), items }),
  );
}
