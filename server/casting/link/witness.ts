/** What the server asks of the registrar for a ballot by link. Voters who cast at the same time share each request. */
import { locksPerCall, MAX_LOCKS_PER_CALL, WITNESS_ROUTES } from '@tabella/shared/api/link';
import type { LinkBallot, LockedBallot } from '@tabella/shared/format/ballots';
import { linkSizesOf } from '@tabella/shared/format/link-sizes';
import { batched } from '@tabella/shared/queues';
import { accepted, isRefusal, refuse, type Refusal, type RefusalCode } from '@tabella/shared/refusal';
import { referenceTo } from '@tabella/shared/tasks/environment';
import type { RemoteParty } from '../../parties/election-parties.ts';
import type { CastingParts } from '../scheme.ts';

/** These are about the ballot. Any other is about the registrar, and the same ballot may come again. */
const FINAL: readonly RefusalCode[] = [
  ...(['closed', 'not-open', 'already-voted', 'card-locked', 'conflict'] as const),
  ...(['unknown-card', 'revoked-card', 'invalid-card', 'invalid-ballot'] as const),
];
const NO_LOCK = refuse('unavailable', 'The registrar takes no ballot at present, so this one is not cast. Try again.');

export class Witness {
  readonly #parts: CastingParts;
  readonly #registrar: RemoteParty;
  readonly #askForLock: (ballot: LinkBallot) => Promise<{ lock: string } | Refusal>;

  constructor(parts: CastingParts) {
    this.#parts = parts;
    this.#registrar = parts.parties.get('registrar');
    const size = locksPerCall(linkSizesOf(parts.board.state.manifest).ballotBytes);
    this.#askForLock = batched({ size, atOnce: 1 }, (ballots: LinkBallot[]) => this.#askForLocks(ballots));
  }

  /** A false lock on the board would keep every guardian from counting, so it is checked first. */
  async lock(ballot: LinkBallot): Promise<LockedBallot> {
    const locked = { ballot, lock: accepted(await this.#askForLock(ballot)).lock };
    return accepted((await this.#checkLock(locked)) ? NO_LOCK : locked);
  }

  /** A checkpoint that covers this entry and that the registrar has cosigned, if it gives one. */
  async checkpointFor(index: number): Promise<{ size: number; note: string } | undefined> {
    const { cosignatures } = this.#parts;
    if (cosignatures.sizeOf('registrar') <= index) await this.#registrar.catchUp();
    const size = cosignatures.sizeOf('registrar');
    return size > index ? { size, note: cosignatures.note(size) } : undefined;
  }

  async #askForLocks(ballots: LinkBallot[]): Promise<({ lock: string } | Refusal)[]> {
    const { id: election, state, sizeToJudgeCards, size: committed } = this.#parts.board;
    // No more than these ballots need, so that the registrar seldom has to catch up first.
    const afterEarlier = ballots.map(({ card }) => (state.cards.get(card)?.ballot?.index ?? 0) + 1);
    const size = Math.min(committed, Math.max(sizeToJudgeCards, ...afterEarlier));
    // Officials see the cause beside the registrar's name.
    const answer = await this.#registrar
      .ask((call) => call(WITNESS_ROUTES.lock, { election }, { size, ballots }))
      .catch(() => undefined);
    if (answer?.locks.length !== ballots.length) return ballots.map(() => NO_LOCK);
    await this.#registrar.noteStatus(answer.standing);
    return answer.locks.map((lock) => (isRefusal(lock) && !FINAL.includes(lock.refused) ? NO_LOCK : lock));
  }

  readonly #checkLock = batched({ size: MAX_LOCKS_PER_CALL, atOnce: 1 }, (items: LockedBallot[]) =>
    this.#parts.runner.run('checkLocks', { election: referenceTo(this.#parts.board.election), items }),
  );
}
