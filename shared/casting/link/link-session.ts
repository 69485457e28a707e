/** One voter's way from a link to a receipt, as often as the election allows. */
import { BOARD_ROUTES } from '../../api/board.ts';
import { LINK_ROUTES } from '../../api/link.ts';
import type { Receipt } from '../../board/receipt.ts';
import { trackerOf, type LinkBallot } from '../../format/ballots.ts';
import { present } from '../../lists.ts';
import { fail, RefusedError, type RefusalCode } from '../../refusal.ts';
import type { ElGamalElection } from '../../tally/shuffle/election.ts';
import { admit, CardSession, type CardView, type Device } from '../../voting/card-session.ts';
import type { SavedChoices } from '../../voting/device-store.ts';
import { logInWith, type LoggedInCard } from '../../voting/log-in.ts';
import { makeBallot } from './ballot.ts';
import { ballotOfReceipt, latestReceipt, linkElectionOf } from './cast-ballots.ts';
import { encodeCheckCode } from './check-code.ts';

/** The device keeps either choices or a ballot that has left, never both: that one may be the voter's vote by now. */
interface Kept {
  readonly sent: LinkBallot;
  /** The voter's last tracker at the time. Once there is another, all that was kept is erased. */
  readonly follows: string | null;
}
type Progress = SavedChoices & Partial<Kept>;

export interface LinkView extends CardView {
  readonly casting: 'link';
  /** `sent`: a ballot has left without a receipt; repeat `cast`, or `voteAgain`. `cast`: see `finish`, or `voteAgain`. */
  readonly step: 'choosing' | 'sent' | 'cast';
  /** Of the voter's last ballot. */
  readonly tracker: string | null;
  /** The server's word, as of the login. */
  readonly castAt: string | null;
  readonly ballotsLeft: number;
  /** At the login, this device held a ballot that it had sent, and that is not the voter's last. */
  readonly setback?: 'overtaken' | 'late';
}

export interface CastBallot {
  readonly receipt: Receipt;
  /** For a second device. Only the session that made the ballot has it. */
  readonly checkCode?: string;
  /** The card that cast the ballot, if not this one. That it was this voter's earlier card is only the server's word. */
  readonly otherCard?: string;
}

/** Refusals that may only mean that this ballot, or another of the voter's, is on the board already. */
const OF_A_USED_CARD: readonly RefusalCode[] = ['conflict', 'already-voted', 'card-locked', 'closed', 'revoked-card'];

export class LinkSession extends CardSession<LoggedInCard<ElGamalElection>, Kept> {
  /** The last ballot that the voter has been told of. A renewed login does not move it, so none is replaced unasked. */
  #follows = this.login.standing.tracker;
  #choosing = this.#follows === null;
  #made: { from: SavedChoices; ballot: LinkBallot; seed: Uint8Array } | undefined;
  #last: CastBallot | undefined;
  #setback: LinkView['setback'];

  /** Logs in, which spends nothing, and takes up whatever this device kept for the card. */
  static async start(device: Device, electionId: string, startCode: string): Promise<LinkSession> {
    const admission = await admit(electionId, startCode, (secrets) =>
      logInWith(linkElectionOf, device, electionId, secrets),
    );
    const session = await new LinkSession(device, admission).resume();
    const { follows, sent } = session.progress;
    const moved = follows !== session.#follows;
    if (follows === undefined || (!moved && session.#isOpen())) return session;
    await session.#erase();
    // Or a server that dropped this ballot could pass an older one off as it.
    if (sent && trackerOf(session.login.election.fingerprint, sent) !== session.#follows)
      session.#setback = moved ? 'overtaken' : 'late';
    return session;
  }

  view(): LinkView {
    const { ballotsLeft = 0, castAt = null } = this.login.standing;
    const step = this.progress.sent ? 'sent' : this.#choosing ? 'choosing' : 'cast';
    const setback = this.#setback && { setback: this.#setback };
    return { ...this.cardView(), casting: 'link', step, tracker: this.#follows, castAt, ballotsLeft, ...setback };
  }

  /** Makes the ballot of the present choices, so that `cast` has only to send it. */
  prepare(): void {
    if (this.view().step === 'choosing') this.#ballot();
  }

  /**
   * Casts this session's own choices, whatever another tab has stored. Called again, it sends the same bytes. If another
   * of the voter's ballots has come first, it is refused as `already-voted`, and the choices wait for `voteAgain`.
   */
  async cast(): Promise<CastBallot> {
    const { step } = this.view();
    if (step === 'cast') return this.finish();
    const ballot = this.progress.sent ?? this.#ballot();
    const arrived = step === 'sent' ? await this.#findOnBoard(ballot) : undefined;
    if (arrived) return this.#accept(ballot, arrived);
    await this.keep(() => ({ choices: {}, place: '', sent: ballot }));
    return this.#accept(ballot, await this.#send(ballot));
  }

  /** The receipt of the voter's last ballot, on any device. */
  async finish(): Promise<CastBallot> {
    const tracker = this.#follows ?? fail('not-found', 'The server knows of no ballot from this voter.');
    if (this.#last?.receipt.tracker === tracker) return this.#last;
    const receipt = await this.call((call, params) => call(BOARD_ROUTES.tracker, { ...params, tracker }));
    const { card } = ballotOfReceipt(this.login.election, tracker, receipt).ballot;
    return card === this.login.voter.card.id ? { receipt } : { receipt, otherCard: card };
  }

  /** Starts on a ballot that takes the place of the last one, or of one that was sent and has not arrived. */
  async voteAgain(): Promise<LinkView> {
    if (!this.#isOpen()) fail('closed', 'Voting is not open.');
    if (this.view().ballotsLeft === 0) fail('already-voted', 'This card can cast no more ballots.');
    if (this.progress.sent) await this.#erase();
    [this.#choosing, this.#last] = [true, undefined];
    return this.view();
  }

  /** Gives up the choices that `voteAgain` began. */
  async keepEarlierVote(): Promise<LinkView> {
    if (this.#follows !== null && !this.progress.sent) await this.#moveTo(this.#follows);
    return this.view();
  }

  protected override mayChoose(): boolean {
    return this.#choosing;
  }

  /** Each tab sends the ballot that its own voter reviewed, and the board takes whichever comes first. */
  protected override catchUpWith(): void {}

  /** Another tab that has sent a ballot may have had these same choices, so they are not put back. */
  protected override toStore(stored: Partial<Kept> | undefined): Progress | undefined {
    const progress = stored?.sent && !this.progress.sent ? undefined : super.toStore(stored);
    return progress && { ...progress, follows: this.#follows };
  }

  #isOpen(): boolean {
    return this.login.standing.voting === 'open';
  }

  #ballot(): LinkBallot {
    const { election, voter } = this.login;
    if (this.#made?.from.choices !== this.progress.choices) {
      const made = makeBallot(election, voter, this.marks(), this.#follows, this.device.random);
      this.#made = { from: this.progress, ...made };
    }
    return present(this.#made, 'the ballot').ballot;
  }

  async #send(ballot: LinkBallot): Promise<Receipt> {
    try {
      return (await this.call((call, params) => call(LINK_ROUTES.cast, params, ballot))).receipt;
    } catch (error) {
      if (!(error instanceof RefusedError) || !OF_A_USED_CARD.includes(error.refusal.refused)) throw error;
      const arrived = await this.#findOnBoard(ballot);
      if (arrived) return arrived;
      if (error.refusal.refused === 'closed') {
        this.login = { ...this.login, standing: { ...this.login.standing, voting: 'closed' } };
        await this.#moveTo(this.#follows);
      }
      throw error;
    }
  }

  /** Its receipt if it is the voter's last ballot, and nothing if the board could still take it. */
  async #findOnBoard(ballot: LinkBallot): Promise<Receipt | undefined> {
    const latest = await this.call((call, { election }) => latestReceipt(call, election, ballot.card));
    if (latest?.tracker === trackerOf(this.login.election.fingerprint, ballot)) return latest;
    if ((latest?.tracker ?? null) === ballot.previous) return undefined;

    await this.logInAgain();
    const unsent = this.#made?.from;
    await this.#moveTo(this.login.standing.tracker);
    if (unsent) this.progress = { choices: unsent.choices, place: unsent.place };
    return latest
      ? fail('already-voted', "Another of this voter's ballots was cast meanwhile, and is the one that counts.")
      : fail('not-found', "The server no longer has this voter's last ballot.");
  }

  async #accept(ballot: LinkBallot, receipt: Receipt): Promise<CastBallot> {
    const tracker = trackerOf(this.login.election.fingerprint, ballot);
    ballotOfReceipt(this.login.election, tracker, receipt);
    const { standing } = this.login;
    if (standing.tracker !== tracker) {
      const ballotsLeft = Math.max(0, this.view().ballotsLeft - 1);
      this.login = { ...this.login, standing: { ...standing, tracker, confirmed: true, castAt: null, ballotsLeft } };
    }
    const seed = this.#made?.seed;
    await this.#moveTo(tracker);
    return (this.#last = { receipt, ...(seed && { checkCode: encodeCheckCode(ballot.card, seed) }) });
  }

  /** To where a voter with this last ballot starts. */
  async #moveTo(tracker: string | null): Promise<void> {
    [this.#follows, this.#choosing] = [tracker, tracker === null];
    await this.#erase();
  }

  async #erase(): Promise<void> {
    [this.#made, this.#setback] = [undefined, undefined];
    await this.erase();
    this.shared = undefined;
  }
}
