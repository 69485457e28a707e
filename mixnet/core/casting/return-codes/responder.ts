/** A guardian's work while voting is open: locking cards, answering with codes, and checking what reaches the board. */
import type { AskedBallot } from '@tabella/shared/api/party';
import type { BoardedBallot } from '@tabella/shared/board/entries';
import { publicCardOf, type BoardState, type BoxedBallot } from '@tabella/shared/board/state';
import { cardThatMayVote } from '@tabella/shared/board/voting-steps';
import { finalise, type BallotToAnswer } from '@tabella/shared/casting/return-codes/answers';
import { returnCodesOf } from '@tabella/shared/casting/return-codes/rules';
import { fromBase64Url } from '@tabella/shared/crypto/bytes';
import type { BallotFault } from '@tabella/shared/election/card-checks';
import type { Election } from '@tabella/shared/election/election';
import type { Answer, Finalisation } from '@tabella/shared/format/answers';
import { trackerOf } from '@tabella/shared/format/ballots';
import { castingOf } from '@tabella/shared/format/schemes';
import { at, chunks, present } from '@tabella/shared/lists';
import type { BoardFollower } from '@tabella/shared/party/board-follower';
import type { Table } from '@tabella/shared/party/store';
import { fail, isRefusal, refuse, type Refusal } from '@tabella/shared/refusal';
import { randomnessOf } from '@tabella/shared/tally/shuffle/randomness';
import { referenceTo } from '@tabella/shared/tasks/environment';
import type { CastingPart } from '../../scheme-parts.ts';
import type { CeremonySecrets } from '../../tally/shuffle/ceremony-secrets.ts';

const BALLOTS_A_TASK = 128;
const LOCKED = refuse('card-locked', 'This card has sent another ballot already.');
const NO_RESUMPTION = refuse('forbidden', 'In version 1, only the device that sent a ballot gets its answers.');
const NO_MASTER_KEY = refuse('invalid-card', "The key of this card's batch cannot be opened.");

export class ReturnCodeResponder implements CastingPart {
  readonly #follower: BoardFollower;
  readonly #secrets: CeremonySecrets;
  /** The tracker to which each card is locked. A lock is never lifted. */
  readonly #locks: Table<string, [string, string]>;

  constructor(follower: BoardFollower, secrets: CeremonySecrets) {
    this.#follower = follower;
    this.#secrets = secrets;
    this.#locks = follower.party.store.table('locks');
  }

  async answer(sent: readonly AskedBallot[]): Promise<(Answer | Refusal)[]> {
    const { runner, self, store } = this.#follower.party;
    const { state, election } = this.#election();
    const trackers = sent.map(({ ballot }) => trackerOf(election.fingerprint, ballot));
    const admitted = sent.map((each, index) => this.#admit(state, each, at(trackers, index)));
    const answers = await runner.run('answerBallots', {
      election: referenceTo(election),
      id: this.#follower.idIn(state.manifest),
      signingSeed: self.identity.signingSeed,
      replySeed: self.identity.derive('replies'),
      codesSecrets: (await this.#secrets.fromCeremony(state)).codesSecrets,
      items: admitted.filter((item): item is BallotToAnswer => !isRefusal(item)),
    });

    let next = 0;
    const outcomes = admitted.map((item) => (isRefusal(item) ? item : at(answers, next++)));
    // One transaction decides between rival ballots, and is on disk before any answer leaves. After a crash here, the
    // card is locked without an answer, and the same ballot gets it later.
    return store.write(() =>
      outcomes.map((outcome, index) => {
        if (isRefusal(outcome)) return outcome;
        const key = this.#lockKey(at(sent, index).ballot.card);
        const locked = this.#locks.get(key);
        if (locked === undefined) this.#locks.putSync(key, at(trackers, index));
        return locked === undefined || locked === trackers[index] ? outcome : LOCKED;
      }),
    );
  }

  finalise(cardId: string): Finalisation | Refusal {
    const { state, election } = this.#election();
    const card = state.cards.get(cardId);
    if (!card?.ballot || !this.#isStored(card.ballot))
      return refuse('not-found', 'The board holds no ballot of this card.');
    const masterKey = this.#secrets.masterKey(state, card.batch);
    const vote = { fingerprint: election.fingerprint, card: cardId, tracker: card.ballot.tracker };
    const guardian = { id: this.#follower.idIn(state.manifest), signer: this.#follower.party.self.identity.ed25519 };
    return masterKey ? finalise(vote, guardian, masterKey) : NO_MASTER_KEY;
  }

  async faultAmong(state: BoardState, boarded: readonly BoardedBallot[]): Promise<BallotFault | undefined> {
    // The fold has refused any other.
    const ballots = boarded.filter((ballot) => 'locks' in ballot);
    const election = referenceTo(present(state.election, 'keys'));
    const items = ballots.map((confirmed) => {
      const card = present(state.cards.get(confirmed.ballot.card), 'a folded card');
      const ballotChecked =
        this.#locks.get(this.#lockKey(confirmed.ballot.card)) === present(card.ballot, 'a folded ballot').tracker;
      return { card: publicCardOf(card), confirmed, ballotChecked };
    });
    const verdicts = await Promise.all(
      chunks(items, BALLOTS_A_TASK).map((part) =>
        this.#follower.party.runner.run('checkConfirmedBallots', { election, items: part }),
      ),
    );
    return verdicts.flat().find((verdict) => verdict !== undefined);
  }

  #admit(state: BoardState, { ballot, table, resumption }: AskedBallot, tracker: string): BallotToAnswer | Refusal {
    const known = state.cards.get(ballot.card);
    // A confirmed ballot is answered again, but never to a new reply key: a start code would then show the vote.
    const card = !resumption && known?.ballot?.tracker === tracker ? known : cardThatMayVote(state, ballot.card);
    if (isRefusal(card)) return card;
    if (resumption && state.manifest.version === 1) return NO_RESUMPTION;
    if (!this.#isStored(card.ballot) && this.#follower.party.clock.now() >= Date.parse(state.closesAt))
      return refuse('closed', 'Voting has closed.');
    // Before any check of the ballot, so that a locked card gives no one a way to test guesses.
    if ((this.#locks.get(this.#lockKey(ballot.card)) ?? tracker) !== tracker) return LOCKED;
    // The board would refuse it, and the card would stay locked to it.
    if (
      !card.ballot &&
      state.manifest.version > 1 &&
      returnCodesOf(state).randomness.has(randomnessOf(state, ballot.vote))
    )
      return refuse('invalid-ballot', 'Another ballot was encrypted with the same randomness.');
    const masterKey = this.#secrets.masterKey(state, card.batch);
    if (!masterKey) return NO_MASTER_KEY;
    return { card: publicCardOf(card), ballot, table: fromBase64Url(table), masterKey, resumption };
  }

  /** The state also holds entries that are being checked, or have just failed. Those are only the server's word. */
  #isStored(ballot: BoxedBallot | undefined): boolean {
    return ballot !== undefined && ballot.index < this.#follower.copy.size;
  }

  #lockKey(card: string): [string, string] {
    return [this.#follower.electionId, card];
  }

  #election(): { state: BoardState; election: Election } {
    const state = this.#follower.copy.provisionalState;
    if (state && castingOf(state.manifest) !== 'return-codes') fail('forbidden', 'This election has no return codes.');
    return state?.election ? { state, election: state.election } : fail('not-open', 'The election has no keys yet.');
  }
}
