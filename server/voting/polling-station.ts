/** The server's part in one card's vote: login, ballot, confirmation. */
import type { AskedBallot } from '@tabella/shared/api/party';
import type { BodyOf, ResponseOf } from '@tabella/shared/api/route';
import type { Finalised, VOTER_ROUTES } from '@tabella/shared/api/voter';
import { ballotEntry } from '@tabella/shared/board/entries';
import { publicCardOf, type BoardState, type CardState } from '@tabella/shared/board/state';
import { cardThatMayVote } from '@tabella/shared/board/voting-steps';
import type { Answer } from '@tabella/shared/casting/return-codes/answers';
import { trackerOf, type Ballot, type Lock } from '@tabella/shared/casting/return-codes/ballot';
import { isKeystoreSpent } from '@tabella/shared/casting/return-codes/spent-keystore';
import { fromBase64Url, toBase64Url } from '@tabella/shared/crypto/bytes';
import type { SignatureCheck } from '@tabella/shared/crypto/ed25519';
import { guardiansOf } from '@tabella/shared/election/manifest';
import { readCardCertificate, type PublicCard } from '@tabella/shared/election/public-card';
import {
  confirmationMessage,
  ed25519KeyOf,
  lockMessage,
  loginMessage,
  replyKeyMessage,
  type CardVote,
} from '@tabella/shared/election/statements';
import { loginTokenHash } from '@tabella/shared/election/typed-codes';
import { accepted, fail, isRefusal, refuse, RefusedError, type Refusal } from '@tabella/shared/refusal';
import { referenceTo } from '@tabella/shared/tasks/tasks';
import { batched } from '@tabella/service/queues';
import { receiptFor } from '../board/receipts.ts';
import type { Services } from '../context.ts';
import type { HostedElection } from '../hosted-election.ts';
import { CardStore } from './card-store.ts';
import { FreshRandomness } from './fresh-randomness.ts';
import { GuardianPanel, type Attempt } from './guardian-panel.ts';
import { SpentCards } from './spent-cards.ts';

type Routes = typeof VOTER_ROUTES;

const LOCKED = refuse('card-locked', 'This card has sent another ballot already.');
/** The refusals by guardians that a voter is told of, in the server's words: a corrupt guardian could say anything. */
const CAUSES: readonly Refusal[] = [
  LOCKED,
  refuse('invalid-ballot', 'The guardians find that the ballot does not hold an allowed choice.'),
  refuse('invalid-card', 'The guardians find that this card is not as the registrar issued it.'),
  refuse('revoked-card', 'This card has been revoked.'),
  refuse('already-voted', 'This card has voted already.'),
  refuse('closed', 'Voting has closed.'),
  refuse('forbidden', 'In this election, only the device that sent a ballot gets its codes.'),
  refuse('malformed', 'The new reply key is of small order.'),
];
const pastClosing = (state: BoardState): boolean => Date.now() >= Date.parse(state.closesAt);

/** `closed` may reach the board a moment after the closing time, but no ballot is taken in that moment. */
export function cardThatMayVoteNow(state: BoardState, id: string): CardState | Refusal {
  const card = cardThatMayVote(state, id);
  return !isRefusal(card) && pastClosing(state) ? refuse('closed', 'Voting has closed.') : card;
}

export class PollingStation {
  readonly cards: CardStore;
  readonly spent: SpentCards;
  readonly #hosted: HostedElection;
  readonly #services: Services;
  readonly #panel: GuardianPanel;
  readonly #randomness: FreshRandomness;

  constructor(hosted: HostedElection, services: Services) {
    this.#hosted = hosted;
    this.#services = services;
    this.cards = new CardStore(services.db, hosted.board.id, hosted.parties.guardians.length);
    this.spent = new SpentCards(hosted.board, services.db);
    this.#panel = new GuardianPanel(hosted.board, hosted.parties.guardians);
    this.#randomness = new FreshRandomness(services, hosted.board.id);
  }

  /** `admit` throws to keep a live card's keystore back. */
  async logIn(token: string, admit: (card: string) => Promise<void>): Promise<ResponseOf<Routes['logIn']>> {
    const { board } = this.#hosted;
    const locked = await this.cards.byToken(loginTokenHash(fromBase64Url(token)));
    if (!locked) fail('unknown-card', 'No card of this election has that start code.');
    const card = this.#liveCard(locked.card);
    await admit(locked.card);
    // The board decides, so `k` is not served even if a crash or a restore has left it here.
    const keystore = isKeystoreSpent(board.state, card) ? locked.receipt_keystore : locked.keystore;
    if (!keystore && card.ballot)
      fail('already-voted', 'This card has voted, and the result is published. Look its tracker up on the board.');
    if (!keystore) fail('closed', 'Voting has closed, and this card did not vote.');
    if (keystore.length === 0) fail('closed', "The election has ended, and this card's keystore is erased.");
    return {
      card: toBase64Url(card.encoded),
      setup: board.election.setup,
      keystore: toBase64Url(keystore),
      challenge: this.#services.tokens.issue('challenge', board.id, locked.card),
    };
  }

  async startSession({
    card: id,
    challenge,
    signature,
    sample,
  }: BodyOf<Routes['startSession']>): Promise<ResponseOf<Routes['startSession']>> {
    const { board } = this.#hosted;
    const { tokens } = this.#services;
    if (tokens.cardOf('challenge', board.id, challenge) !== id)
      fail('unauthenticated', 'The challenge is not valid, or has run out.');
    const card = this.#liveCard(id);
    if (!(await this.#isSignedBy(card, loginMessage(board.election.fingerprint, id, challenge), signature)))
      fail('unauthenticated', "The challenge is not signed with the card's key.");
    if (sample && !isRefusal(cardThatMayVote(board.state, id))) await this.#randomness.insistOnSample(id, sample);
    const { tables, sent } = await this.cards.holdings(id);
    const { state } = board;
    const voting = state.closed || pastClosing(state) ? 'closed' : state.openedAt ? 'open' : 'not-open';
    return {
      session: tokens.issue('session', board.id, id),
      tables: tables.map((table) => toBase64Url(table)),
      standing: {
        voting,
        closesAt: state.closesAt,
        tracker: card.ballot?.tracker ?? sent?.tracker ?? null,
        confirmed: card.ballot !== undefined,
      },
    };
  }

  async sendBallot(id: string, ballot: Ballot): Promise<Answer[]> {
    const { board } = this.#hosted;
    if (ballot.card !== id) fail('forbidden', 'The ballot is for another card than the one that logged in.');
    const tracker = trackerOf(board.election.fingerprint, ballot);
    const card = this.#liveCard(id);
    if (card.ballot?.tracker !== tracker) accepted(cardThatMayVoteNow(board.state, id));

    const { tables, sent } = await this.cards.holdings(id);
    if (!sent) {
      const fault = await this.#checkBallot({ card: publicCardOf(card), ballot });
      if (fault) fail('invalid-ballot', fault.message);
      await this.#randomness.insist(board.state, ballot);
    }
    if (sent ? sent.tracker !== tracker : !(await this.cards.claim({ ballot, tracker })))
      throw new RefusedError(LOCKED);
    // The close or a revocation may have been swept before the ballot was stored.
    if (!sent && !card.ballot && isKeystoreSpent(board.state, card)) await this.#eraseIfSpent(id);
    return this.#askForAnswers({ ballot }, tracker, tables, sent ? 'again' : 'first');
  }

  async resume(id: string, { tracker, ...resumption }: BodyOf<Routes['resume']>): Promise<Answer[]> {
    const { board } = this.#hosted;
    const card = accepted(cardThatMayVoteNow(board.state, id));
    const vote = { fingerprint: board.election.fingerprint, card: id, tracker };
    const message = replyKeyMessage(vote, fromBase64Url(resumption.replyKey));
    if (!(await this.#isSignedBy(card, message, resumption.signature)))
      fail('bad-signature', "The new reply key is not signed with the card's key.");
    const { tables, sent } = await this.cards.holdings(id);
    if (sent?.tracker !== tracker) fail('not-found', 'The server holds no such ballot for this card.');
    const answers = await this.#askForAnswers({ ballot: sent.ballot, resumption }, tracker, tables, 'again');
    // It may have been confirmed meanwhile, on any replica.
    await board.refresh();
    accepted(cardThatMayVoteNow(board.state, id));
    return answers;
  }

  async confirm(id: string, { tracker, locks, confirmation }: BodyOf<Routes['confirm']>): Promise<Finalised> {
    const { board } = this.#hosted;
    const card = this.#liveCard(id);
    const vote = { fingerprint: board.election.fingerprint, card: id, tracker };
    const check = {
      publicKey: publicCardOf(card).confirmationKey,
      message: confirmationMessage(vote),
      signature: fromBase64Url(confirmation),
    };
    const [confirmed, offeredLocks] = await Promise.all([
      this.#checkSignature(check),
      this.#quorumOfLocks(vote, locks),
    ]);
    if (!confirmed) fail('wrong-confirmation', "The ballot is not confirmed with this card's confirmation code.");
    if (card.ballot?.tracker !== tracker) accepted(cardThatMayVoteNow(board.state, id));

    const { tables, sent } = await this.cards.holdings(id);
    if (sent?.tracker !== tracker) fail('conflict', 'The server holds no such ballot for this card. Send it first.');
    const quorum = offeredLocks ?? (await this.#freshLocks(vote, sent.ballot, tables));
    // Under the board's lock, where this is ordered strictly against a revocation and against the close.
    let entry: string | undefined;
    await board.append((state) => {
      if (state.cards.get(id)?.ballot?.tracker === tracker) return undefined;
      const refusal = cardThatMayVoteNow(state, id);
      return isRefusal(refusal)
        ? refusal
        : (entry = ballotEntry(state.manifest, { ballot: sent.ballot, locks: quorum, confirmation }));
    });
    return this.finalisation(id, entry);
  }

  /** `entry` is the ballot's, if this request has just appended it. */
  async finalisation(id: string, entry?: string): Promise<Finalised> {
    const { ballot } = this.#liveCard(id);
    if (!ballot) fail('not-found', 'This card has not confirmed a ballot.');
    const [{ given }] = await Promise.all([
      this.#panel.finalisations(id, entry ? 'first' : 'again'),
      this.#eraseIfSpent(id),
    ]);
    if (given.length < this.#hosted.board.state.manifest.quorum) {
      fail('unavailable', 'The ballot is on the board, but too few guardians have confirmed that yet.');
    }
    return { receipt: await receiptFor(this.#hosted, ballot.tracker, entry), finalisations: given };
  }

  async #eraseIfSpent(id: string): Promise<void> {
    const { board } = this.#hosted;
    const { ballot } = board.state.cards.get(id) ?? {};
    // An entry that is still being committed may yet fail.
    if (!ballot || ballot.index >= board.size) await board.refresh();
    const card = board.state.cards.get(id);
    if (card && isKeystoreSpent(board.state, card)) await this.spent.erase(id);
  }

  #isSignedBy(card: CardState, message: Uint8Array, signature: string): Promise<boolean> {
    const { voterKey } = accepted(readCardCertificate(this.#hosted.board.election, publicCardOf(card)));
    return this.#checkVoterSignature({ publicKey: voterKey, message, signature: fromBase64Url(signature) });
  }

  async #askForAnswers(
    asked: Omit<AskedBallot, 'table'>,
    tracker: string,
    tables: readonly Uint8Array[],
    attempt: Attempt,
  ): Promise<Answer[]> {
    const { quorum } = this.#hosted.board.state.manifest;
    const { given, refusals } = await this.#panel.answers(asked, tables, attempt);
    if (given.length >= quorum) return given;
    // A cause counts only if so many guardians give it that a quorum is out of reach.
    const cause = CAUSES.find(
      ({ refused }) => refusals.filter((other) => other.refused === refused).length > tables.length - quorum,
    );
    if (!cause)
      fail(
        'unavailable',
        `Only ${given.length} guardians answered, and ${quorum} are needed. Nothing is lost: try again.`,
      );
    // Guardians may be locked to a ballot that a restored server has lost. That one must be able to come again.
    if (cause === LOCKED || cause.refused === 'invalid-ballot') await this.cards.release(asked.ballot.card, tracker);
    throw new RefusedError(cause);
  }

  async #freshLocks(vote: CardVote, ballot: Ballot, tables: readonly Uint8Array[]): Promise<Lock[]> {
    const answers = await this.#askForAnswers({ ballot }, vote.tracker, tables, 'again');
    const locks = await this.#quorumOfLocks(
      vote,
      answers.map(({ guardian, lock }) => ({ guardian, signature: lock })),
    );
    return locks ?? fail('unavailable', 'Too few guardians have locked the card to this ballot. Try again.');
  }

  /** The first quorum of valid locks, in the guardians' order. */
  async #quorumOfLocks(vote: CardVote, offered: readonly Lock[]): Promise<Lock[] | undefined> {
    const { authorities, quorum } = this.#hosted.board.state.manifest;
    const checked = guardiansOf(authorities).map(async (guardian) => {
      const lock = offered.find((each) => each.guardian === guardian.id);
      const check = lock && {
        publicKey: ed25519KeyOf(guardian),
        message: lockMessage(vote, guardian.id),
        signature: fromBase64Url(lock.signature),
      };
      return lock && check && (await this.#checkSignature(check)) ? [lock] : [];
    });
    const valid = (await Promise.all(checked)).flat();
    return valid.length >= quorum ? valid.slice(0, quorum) : undefined;
  }

  #liveCard(id: string): CardState {
    const card = this.#hosted.board.state.cards.get(id) ?? fail('unknown-card', 'This card is not on the board.');
    return card.status === 'live' ? card : fail('revoked-card', 'This card has been revoked.');
  }

  readonly #checkBallot = batched({ size: 64, atOnce: 2 }, (items: { card: PublicCard; ballot: Ballot }[]) =>
    this.#services.runner.run('checkBallots', { election: referenceTo(this.#hosted.board.election), items }),
  );

  readonly #checkVoterSignature = batched({ size: 256, atOnce: 1 }, (checks: SignatureCheck[]) =>
    this.#services.runner.run('checkVoterSignatures', { election: referenceTo(this.#hosted.board.election), checks }),
  );

  readonly #checkSignature = batched({ size: 256, atOnce: 1 }, (checks: SignatureCheck[]) =>
    this.#services.runner.run('checkSignatures', { checks }),
  );
}
