/** One voter's way to a receipt, with return codes. The browser runs it in a Web Worker; the simulation runs the same. */
import { VOTER_ROUTES, type Finalised } from '../api/voter.ts';
import { parseEntry } from '../board/entries.ts';
import { checkReceipt, type Receipt } from '../board/receipt.ts';
import { blankChoice, marksOf, type Choice } from '../contests/contest.ts';
import { equalBytes, fromBase64Url, toBase64Url } from '../crypto/bytes.ts';
import { BallotBuilder, slotOptions } from '../election/ballot-builder.ts';
import { trackerOf, type Lock } from '../election/ballot.ts';
import { styleOf, type ContestLayout } from '../election/layout.ts';
import { openAnswers, openFinalisations } from '../election/return-codes.ts';
import { confirmationMessage } from '../election/statements.ts';
import * as typed from '../election/typed-codes.ts';
import { at } from '../lists.ts';
import { accepted, fail, isRefusal, RefusedError } from '../refusal.ts';
import { admit, CardSession, readTyped, type CardView, type Device } from './card-session.ts';
import type { SentBallot } from './device-store.ts';
import { logIn, type Login } from './log-in.ts';

export type { Device };

export interface VoterView extends CardView {
  readonly method: 'return-codes';
  /**
   * `sent`: the choices are fixed, and `send` gives their codes. `confirmed`: `finish` gives the finalisation code.
   * `sent-elsewhere`: another device holds this card's ballot, so the voter needs that device or a new card.
   */
  readonly step: 'choosing' | 'sent' | 'confirmed' | 'sent-elsewhere';
}

export interface ReturnCodes {
  readonly tracker: string;
  /** In the card's order. `field` and `option` are positions within the contest and the field. */
  readonly codes: readonly { contest: string; field: number; option: number; code: string }[];
  /** Guardians whose signed answer was wrong, and was ignored. */
  readonly wrong: readonly string[];
}

export interface CastVote {
  readonly finalisationCode: string;
  readonly receipt: Receipt;
  readonly wrong: readonly string[];
}

export class VotingSession extends CardSession<Login, { sent: SentBallot }> {
  readonly #layouts = styleOf(this.login.election.layout, this.login.voter.card.style).contests;
  #builder: BallotBuilder | undefined;
  #locks: Lock[] = [];

  /** Logs in, and takes up whatever this device kept for the card. */
  static async start(device: Device, electionId: string, startCode: string): Promise<VotingSession> {
    const admission = await admit(electionId, startCode, (secrets) => logIn(device, electionId, secrets));
    return new VotingSession(device, admission).resume();
  }

  view(): VoterView {
    const { standing } = this.login;
    const { sent } = this.progress;
    const elsewhere = standing.tracker !== null && standing.tracker !== (sent && this.#trackerOf(sent));
    const step = standing.confirmed ? 'confirmed' : elsewhere ? 'sent-elsewhere' : sent ? 'sent' : 'choosing';
    return { ...this.cardView(), method: 'return-codes', step };
  }

  /** Does all work that does not depend on the choices, and that of the blanks and of the choices so far. */
  precompute(): void {
    for (const layout of this.#layouts) {
      this.#prepareChoice(layout, blankChoice(layout.contest));
      this.#prepareChoice(layout, this.choiceIn(layout.contest));
    }
  }

  override async choose(contestId: string, choice: Choice): Promise<void> {
    await super.choose(contestId, choice);
    for (const layout of this.#layouts) {
      if (layout.contest.id === contestId) this.#prepareChoice(layout, choice);
    }
  }

  /** Builds the whole ballot while the review page is read. */
  prepare(): void {
    if (!this.progress.sent) this.#ballotBuilder().prepare(this.marks());
  }

  /** Sends the ballot and gives its return codes. From the first call on, every call sends the same bytes. */
  async send(): Promise<ReturnCodes> {
    const { election, voter, tables } = this.login;
    const sent = await this.#fixBallot();
    const { answers } = await this.call((call, params) => call(VOTER_ROUTES.sendBallot, params, sent.ballot));
    const built = {
      ballot: sent.ballot,
      replySecret: fromBase64Url(sent.replySecret),
      partialCodes: sent.partialCodes.map((code) => fromBase64Url(code)),
    };
    const { codes, wrong } = openAnswers(election, { card: voter.card, tables }, built, answers);
    if (!codes)
      fail(
        'unavailable',
        `Too few guardians answered correctly.${wrong.length > 0 ? ` Wrong: ${wrong.join(', ')}.` : ''}`,
      );
    this.#locks = answers.map(({ guardian, lock }) => ({ guardian, signature: lock }));

    const marks = this.marks();
    const slots = this.#layouts.flatMap(({ contest }, index) =>
      at(marks, index).fields.flatMap((options, field) =>
        options.map((option) => ({ contest: contest.id, field, option })),
      ),
    );
    return {
      tracker: this.#trackerOf(sent),
      codes: slots.map((slot, index) => ({ ...slot, code: at(codes, index) })),
      wrong,
    };
  }

  /** Casts the vote. Only for a voter who has compared every return code. */
  async confirm(confirmationCode: string): Promise<CastVote> {
    const { fingerprint } = this.login.election;
    const { card } = this.login.voter;
    const tracker = this.#trackerOf(this.progress.sent ?? fail('out-of-turn', 'There is no ballot to confirm.'));
    const signer = typed.confirmationSigner(fingerprint, card.id, readTyped('confirmation', confirmationCode));
    if (!equalBytes(signer.publicKey, card.confirmationKey))
      fail('wrong-confirmation', "That is not this card's confirmation code.");
    const confirmation = toBase64Url(signer.sign(confirmationMessage({ fingerprint, card: card.id, tracker })));
    const body = { tracker, locks: this.#locks, confirmation };
    const ask = () => this.call((call, params) => call(VOTER_ROUTES.confirm, params, body));
    const finalised = await ask().catch(async (error: unknown) => {
      if (!(error instanceof RefusedError) || error.refusal.refused !== 'conflict') throw error;
      // A server that was restored from a backup has lost the ballot, and takes the same one again.
      await this.send();
      return ask();
    });
    return this.#accept(tracker, finalised);
  }

  /** The finalisation code and a receipt once more, on any device, for a card that has confirmed. */
  async finish(): Promise<CastVote> {
    const finalised = await this.call((call, params) => call(VOTER_ROUTES.finalisation, params));
    return this.#accept(finalised.receipt.tracker, finalised);
  }

  async #accept(tracker: string, { receipt, finalisations }: Finalised): Promise<CastVote> {
    const { election, voter, tables } = this.login;
    accepted(checkReceipt(election, tracker, receipt));
    const entry = accepted(parseEntry(receipt.entry));
    if (entry.type !== 'ballot' || entry.body.ballot.card !== voter.card.id)
      fail('conflict', 'The receipt is for another card.');
    const vote = { fingerprint: election.fingerprint, card: voter.card.id, tracker };
    const { codes, wrong } = openFinalisations(election, tables, vote, finalisations);
    if (!codes) fail('unavailable', 'The ballot is on the board, but too few guardians have confirmed that yet.');

    await this.forget(tracker, { sent: this.progress.sent });
    return { finalisationCode: at(codes, 0), receipt, wrong };
  }

  /** The ballot is stored before it is sent: a crash in between must not lose the reply key of a locked card. */
  async #fixBallot(): Promise<SentBallot> {
    if (this.login.standing.confirmed) fail('already-voted', 'This card has voted already.');
    await this.keep((progress) => {
      if (progress.sent) return progress;
      const { ballot, replySecret, partialCodes } = this.#ballotBuilder().release(this.marks());
      return {
        ...progress,
        sent: {
          ballot,
          replySecret: toBase64Url(replySecret),
          partialCodes: partialCodes.map((code) => toBase64Url(code)),
        },
      };
    });
    return this.progress.sent ?? fail('already-voted', 'This card has voted already.');
  }

  #ballotBuilder(): BallotBuilder {
    return (this.#builder ??= new BallotBuilder(this.login.election, this.login.voter, this.device.random));
  }

  #prepareChoice(layout: ContestLayout, choice: Choice): void {
    const marks = marksOf(layout.contest, choice);
    if (this.view().step !== 'choosing' || isRefusal(marks)) return;
    for (const option of slotOptions(layout, marks)) this.#ballotBuilder().prepareOption(option);
  }

  #trackerOf({ ballot }: SentBallot): string {
    return trackerOf(this.login.election.fingerprint, ballot);
  }
}
