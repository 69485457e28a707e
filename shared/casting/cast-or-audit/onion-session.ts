/** One voter's way to a receipt, with an onion that the voter either casts or audits. */
import { BOARD_ROUTES } from '../../api/board.ts';
import { VOTER_ROUTES } from '../../api/voter.ts';
import type { Receipt } from '../../board/receipt.ts';
import { fromBase64Url, toBase64Url } from '../../crypto/bytes.ts';
import { onionTracker } from '../../format/ballots.ts';
import { fail, RefusedError } from '../../refusal.ts';
import { onionElectionOf, type OnionElection } from '../../tally/trip-wires/election.ts';
import { ONION_SEED_LENGTH, prepareBallot } from '../../tally/trip-wires/onion/ballot-onion.ts';
import { encodePlaintext } from '../../tally/trip-wires/onion/plaintext.ts';
import {
  admit,
  ANOTHER_BALLOT,
  CardSession,
  type CardView,
  type Device,
  type WaitingBallot,
} from '../../voting/card-session.ts';
import type { SavedChoices } from '../../voting/device-store.ts';
import { logInWith, type LoggedInCard } from '../../voting/log-in.ts';
import { encodeAudit } from './audit-code.ts';
import { signOnion } from './onion-ballot.ts';
import { checkWitnessedReceipt } from './witnessed-receipt.ts';

/** A device has one onion at a time, which follows from its seed and the choices. The seed is under one of these keys. */
interface Seeds {
  /** Its tracker has been shown. */
  readonly sealed: string;
  readonly audited: string;
  readonly sent: string;
}
type Progress = SavedChoices & Partial<Seeds>;

export interface OnionView extends CardView {
  readonly casting: 'cast-or-audit';
  /** `sealed`: the voter decides between `cast` and `audit`. `sent`: show the `waitingBallot`, and repeat its `cast`. `cast`: see `finish`. */
  readonly step: 'choosing' | 'sealed' | 'audited' | 'sent' | 'cast';
  /** Of this device's onion. */
  readonly tracker?: string;
  readonly auditCode?: string;
}

const SPENT = 'That ballot has been audited, changed or used in another tab. Encrypt the choices again.';

export class OnionSession extends CardSession<LoggedInCard<OnionElection>, Seeds> {
  #ahead: { seed: string; wrap: (plaintext: Uint8Array) => Uint8Array } | undefined;
  #made: { seed: string; onion: Uint8Array; tracker: string } | undefined;

  /** Logs in, and takes up whatever this device kept for the card. */
  static async start(device: Device, electionId: string, startCode: string): Promise<OnionSession> {
    const admission = await admit(electionId, startCode, (secrets) =>
      logInWith(onionElectionOf, device, electionId, secrets),
    );
    return new OnionSession(device, admission).resume();
  }

  view(): OnionView {
    const { sealed, audited, sent } = this.progress;
    const seed = sent ?? audited ?? sealed;
    const here = sent ? 'sent' : audited ? 'audited' : sealed ? 'sealed' : 'choosing';
    return {
      ...this.cardView(),
      casting: 'cast-or-audit',
      step: this.login.standing.confirmed ? 'cast' : here,
      ...(seed && { tracker: this.#onionOf(seed).tracker }),
      ...(audited && { auditCode: this.#auditCode(audited) }),
    };
  }

  /** Does the next onion's encapsulations and derives its keys, which is nearly all of its work. */
  precompute(): void {
    if (!this.progress.sent && !this.login.standing.confirmed) this.#next();
  }

  /** Encrypts the choices, and gives the tracker. It stays the same until a choice changes or the onion is audited. */
  async seal(): Promise<string> {
    await this.keep((progress) => {
      if (progress.sent ?? progress.sealed) return progress;
      const { seed } = this.#next();
      // At once, so that choices that are not allowed are refused, and no other choices ever meet this seed.
      this.#onionOf(seed);
      return { choices: progress.choices, place: progress.place, sealed: seed };
    });
    if (this.progress.sent) throw new RefusedError(ANOTHER_BALLOT);
    const seed = this.progress.sealed ?? fail('already-voted', 'This card has voted already.');
    return this.#onionOf(seed).tracker;
  }

  /** Gives what a second device needs to make the onion again. That onion can then never be cast. */
  async audit(tracker: string): Promise<string> {
    await this.keep(({ sealed, ...rest }) =>
      this.#has(sealed, tracker) ? { ...rest, audited: sealed } : this.progress,
    );
    const { audited } = this.progress;
    if (!this.#has(audited, tracker)) fail('out-of-turn', SPENT);
    if (await this.#staysSealed(audited)) fail('internal', 'This device cannot record the audit.');
    return this.#auditCode(audited);
  }

  /** The onion that this device has sent, in any tab, without getting a receipt. */
  waitingBallot(): WaitingBallot {
    const seed = this.progress.sent ?? fail('not-found', 'This device has sent no ballot.');
    return { tracker: this.#onionOf(seed).tracker, marks: this.marks(), elsewhere: false };
  }

  /** Casts the onion with this tracker, and never another. */
  async cast(tracker: string): Promise<Receipt> {
    if (this.login.standing.confirmed) return this.finish();
    const before = this.progress;
    await this.keep(({ sealed, ...rest }) => (this.#has(sealed, tracker) ? { ...rest, sent: sealed } : this.progress));
    const seed = this.progress.sent ?? fail('out-of-turn', SPENT);
    if (this.#onionOf(seed).tracker !== tracker) throw new RefusedError(ANOTHER_BALLOT);
    if (await this.#staysSealed(seed)) {
      // Nothing has left, and another tab may yet audit it.
      this.progress = before;
      fail('internal', 'This device cannot record that the ballot is being sent, and so has not sent it.');
    }
    const { onion } = this.#onionOf(seed);
    const { election, voter } = this.login;
    const ballot = signOnion(election, voter.card.id, onion, voter.privateKey, this.device.random);
    const { receipt } = await this.call((call, params) => call(VOTER_ROUTES.cast, params, ballot));
    return this.#accept(tracker, receipt);
  }

  /** A receipt once more, on any device, for a card that has cast. */
  async finish(): Promise<Receipt> {
    if (this.login.standing.tracker === null) await this.logInAgain();
    const tracker = this.login.standing.tracker ?? fail('not-found', 'The server knows of no ballot from this card.');
    const receipt = await this.call((call, params) => call(BOARD_ROUTES.tracker, { ...params, tracker }));
    return this.#accept(tracker, receipt);
  }

  /** An onion that another tab could see is cast only while the device still says that it is sealed. */
  protected override catchUpWith(stored: Progress | undefined): void {
    const { sealed, ...rest } = this.progress;
    if (sealed && this.shared?.sealed === sealed && stored?.sealed !== sealed) this.progress = rest;
    super.catchUpWith(stored);
  }

  /**
   * After a write that failed, a reload or another tab would offer the decision again, and so could both audit and cast
   * one onion. A full storage can still forget it.
   */
  async #staysSealed(seed: string): Promise<boolean> {
    const isSealed = async (): Promise<boolean> => (await this.store.read())?.sealed === seed;
    if (!(await isSealed())) return false;
    await this.store.erase();
    return isSealed();
  }

  async #accept(tracker: string, receipt: Receipt): Promise<Receipt> {
    const { election, voter } = this.login;
    if (checkWitnessedReceipt(election, tracker, receipt).card !== voter.card.id)
      fail('conflict', 'The receipt is for another card.');
    await this.forget(tracker);
    this.#made = undefined;
    return receipt;
  }

  #has(seed: string | undefined, tracker: string): seed is string {
    return seed !== undefined && this.#onionOf(seed).tracker === tracker;
  }

  #prepared(seed: string): { seed: string; wrap: (plaintext: Uint8Array) => Uint8Array } {
    const { election, voter } = this.login;
    return {
      seed,
      wrap: prepareBallot(election.kem, election.routeOf(voter.card), voter.card.id, fromBase64Url(seed)),
    };
  }

  #next(): { seed: string } {
    return (this.#ahead ??= this.#prepared(toBase64Url(this.device.random(ONION_SEED_LENGTH))));
  }

  /** `seed` must be that of the progress, whose choices it goes with. */
  #onionOf(seed: string): { seed: string; onion: Uint8Array; tracker: string } {
    if (this.#made?.seed === seed) return this.#made;
    const plaintext = encodePlaintext(this.contests, this.marks());
    const { wrap } = this.#ahead?.seed === seed ? this.#ahead : this.#prepared(seed);
    if (this.#ahead?.seed === seed) this.#ahead = undefined;
    const onion = wrap(plaintext);
    const { election, voter } = this.login;
    return (this.#made = { seed, onion, tracker: onionTracker(election.fingerprint, voter.card.id, onion) });
  }

  #auditCode(seed: string): string {
    return encodeAudit({ card: this.login.voter.card.id, seed: fromBase64Url(seed), marks: this.marks() });
  }
}
