/** The registrar's next step in one election, from the board and its own list. */
import { AUTHORITY_ROUTES, BOARD_ROUTES } from '@tabella/shared/api/board';
import type { Waiting } from '@tabella/shared/api/party';
import { chainLinkOf } from '@tabella/shared/board/card-steps';
import type { BoardedBallot } from '@tabella/shared/board/entries';
import type { BoardState } from '@tabella/shared/board/state';
import { sleep } from '@tabella/shared/clock';
import type { Random } from '@tabella/shared/crypto/random';
import type { Election } from '@tabella/shared/election/election';
import type { Voter } from '@tabella/shared/election/roll';
import { factorTags } from '@tabella/shared/election/second-factor';
import type { LockedCard, PrintedCard } from '@tabella/shared/format/cards';
import { castingTraitsOf, forTally } from '@tabella/shared/format/schemes';
import { at, present } from '@tabella/shared/lists';
import type { BoardFollower, ElectionHandler } from '@tabella/shared/party/board-follower';
import type { Job } from '@tabella/shared/party/jobs';
import { fail } from '@tabella/shared/refusal';
import { contributionsOf, shuffleOf } from '@tabella/shared/tally/shuffle/state';
import { namedBlob } from '@tabella/shared/tasks/blobs';
import { cosignedSize } from './cards/cosignatures.ts';
import { awaitsCosignatures } from './cards/delivery.ts';
import { drawBatch } from './cards/draw-batch.ts';
import { changeAfterProxies } from './cards/follow-proxies.ts';
import { planBatch } from './cards/plan-batch.ts';
import { positionsToReopen, revocationOf } from './cards/revocations.ts';
import { consentTo, isDeclined } from './cards/roll-consent.ts';
import { EnvelopeRecorder } from './envelopes/envelope-recorder.ts';
import { mailConsents } from './mail/mail-consent.ts';
import { collectNotices } from './mail/notices.ts';
import { policyOf } from './register/card-policy.ts';
import { isWorkedThrough, sizeOf, type Change } from './register/changes.ts';
import type { Register } from './register/register.ts';
import { dropBatches, SpentKeystores } from './store/locked-batches.ts';
import { isFinished, type RequestOutcome, type StoredBatch } from './store/register-store.ts';
import { listDecisionJobs } from './witness/list-decisions.ts';
import { NO_WITNESS, witnessOf, type Witness } from './witness/witness.ts';

/** All work on the chain of entries goes by this one name, so that no two pieces of it ever run at once. */
const CHAIN = 'cards';
const COSIGNATURE_PAUSES_MS = [0, 50, 100, 200, 400, 800, 1600];
const FORGOTTEN = 'The board has cards that this registrar has lost from its store, so it issues and revokes no more.';

const consentToEnd = ({ manifest: { id } }: BoardState): Waiting => ({
  subject: `${id}/restored-registrar`,
  message: `The registrar was restored, and cannot tell whether the board of ${id} lacks any of its later cards or revocations. End its entries as the board shows them?`,
});

type ChainStep = Pick<Job, 'run' | 'needs'>;
type ChainEnd = { box: string; closesAt: string; at: string } | undefined;

/** What the server needs to know of whoever casts a card: its voter, or their proxy. */
function voterParts({ manifest }: BoardState, card: PrintedCard, voter: Voter, random: Random): Partial<LockedCard> {
  return {
    ...(manifest.secondFactor && { factors: factorTags(manifest, card.startCode, voter, random) }),
    ...(policyOf(manifest).castsOnce(manifest, voter) && { once: true }),
  };
}

export class CardIssuer implements ElectionHandler {
  readonly register: Register;
  readonly envelopes: EnvelopeRecorder;
  readonly #follower: BoardFollower;
  readonly #spent: SpentKeystores;
  readonly #witness: Witness;
  #ceremonyChecked = false;
  #erased = false;
  #proxiesFollowedAt: StoredBatch | undefined;
  #finished: boolean;

  constructor(follower: BoardFollower, register: Register) {
    this.#follower = follower;
    this.register = register;
    this.envelopes = new EnvelopeRecorder(follower, register);
    this.#spent = new SpentKeystores(follower.party.store, follower.electionId);
    this.#witness = witnessOf(follower, (state) => this.#checkCeremony(state));
    this.#finished = isFinished(follower.party.store, follower.electionId);
    for (const change of register.changes)
      if (!this.#finished && sizeOf(change) > 0 && change.outcomes.size === 0)
        register.store.renewMissingKey(change.id);
  }

  readonly isDeclined = (change: Change): boolean =>
    isDeclined(this.#follower.party.consents, this.#follower.electionId, change);

  isApproved(change: Change, state: BoardState | undefined): boolean {
    const { oneMachine, consents } = this.#follower.party;
    if (this.isDeclined(change)) return false;
    // The operator has allowed voters' own requests as a whole, and the change that revoked a proxy's card.
    if (change.asked ?? change.followsProxy) return true;
    return (
      oneMachine || sizeOf(change) === 0 || (state !== undefined && consents.has(consentTo(state, change).subject))
    );
  }

  dueJobs(state: BoardState): Job[] {
    return [...this.#cardJobs(state), ...this.envelopes.dueJobs(state), ...listDecisionJobs(this.#follower, state)];
  }

  #cardJobs(state: BoardState): Job[] {
    const { register } = this;
    if (this.#finished) return [];
    if (state.registrarClosed && this.#erased) return [{ name: 'finish', run: () => this.#finish() }];
    const step = this.#nextStep(state);
    // A witness that has lost part of its store may have named another box already.
    const needsIntactStore = state.closed && castingTraitsOf(state.manifest).registrarIsWitness;
    const jobs = [
      ...this.#witnessIn(state).dueJobs(state),
      ...(step ? [{ name: CHAIN, needsIntactStore, ...step }] : []),
    ];
    if (state.closed) return this.#erased ? jobs : [{ name: 'erase', run: () => this.#eraseAll() }, ...jobs];

    if (policyOf(state.manifest).spendsKeystores) jobs.push(...this.#spent.dueJobs(state));
    if (register.changes.some((change) => awaitsCosignatures(register, change, state)))
      jobs.push({ name: 'cosignatures', run: () => this.#collectCosignatures(state) });
    for (const change of register.changes.filter((each) => !this.isApproved(each, state) && !this.isDeclined(each))) {
      // Once approved, the change is among the steps of the chain.
      jobs.push({ name: `consent ${change.id}`, needs: consentTo(state, change), async run() {} });
    }
    for (const needs of mailConsents(this.#follower.party, state.manifest, register))
      jobs.push({ name: `consent ${needs.subject}`, needs, async run() {} });
    return jobs;
  }

  checkBallots(state: BoardState, ballots: BoardedBallot[]): Promise<void> {
    return this.#witnessIn(state).checkBallots(state, ballots);
  }

  #witnessIn({ manifest }: BoardState): Witness {
    return castingTraitsOf(manifest).registrarIsWitness ? this.#witness : NO_WITNESS;
  }

  #nextStep(state: BoardState): ChainStep | undefined {
    const { election } = state;
    const { register } = this;
    if (state.registrarClosed) return undefined;
    const hasForgotten = this.#hasForgotten(state);
    if (!hasForgotten && state.registrarHead !== this.#head) return { run: () => this.#send(state) };
    if (state.closed) return this.#closingStep(state, hasForgotten);
    if (hasForgotten) return { run: () => fail('conflict', FORGOTTEN) };
    if (!election || !this.#witnessIn(state).allowsCards(state)) return undefined;
    for (const change of register.changes) {
      const reopened = positionsToReopen(register, change, state);
      if (reopened.length > 0)
        return { run: () => register.record({ change: change.id, outcomes: [], link: null, reopened }) };
    }
    const change = register.changes.find((each) => this.#canWorkOn(each, state));
    return change ? { run: () => this.#issue(state, election, change) } : this.#stepAfterProxies(state);
  }

  /** Only an entry of the registrar's own can make it due, so it is not worked out again for every ballot. */
  #stepAfterProxies(state: BoardState): ChainStep | undefined {
    if (this.#proxiesFollowedAt === this.register.lastBatch) return undefined;
    const change = changeAfterProxies(this.register, state);
    if (change) return { run: () => this.register.accept(change, state) };
    this.#proxiesFollowedAt = this.register.lastBatch;
    return undefined;
  }

  #closingStep(state: BoardState, hasForgotten: boolean): ChainStep | undefined {
    const closing = this.#witnessIn(state).closing(state);
    if (!closing) return undefined;
    const { consents } = this.#follower.party;
    const needs = [closing.needs, hasForgotten ? consentToEnd(state) : undefined].find(
      (waiting) => waiting && !consents.has(waiting.subject),
    );
    return {
      needs,
      run: () => (hasForgotten ? this.#endAsShown(state, closing.body) : this.#endChain(state, closing.body)),
    };
  }

  /** The board has entries by this registrar that its store lacks, so it no longer knows who has a card. */
  #hasForgotten({ registrarHead }: BoardState): boolean {
    return registrarHead !== null && !this.register.links.includes(registrarHead);
  }

  #endAsShown(state: BoardState, end: ChainEnd): Promise<void> {
    const body = { previous: state.registrarHead, ...end };
    return this.#follower.publish(this.#follower.sign(state, { type: 'cards-closed', body }));
  }

  get #head(): string | null {
    return this.register.links.at(-1) ?? null;
  }

  /** A change that the operator never approves holds up only those that need its voters' cards. */
  #canWorkOn(change: Change, state: BoardState): boolean {
    if (isWorkedThrough(change) || !this.isApproved(change, state)) return false;
    return [...change.replace, ...change.revoke].every((id) => isWorkedThrough(this.register.holder(id).addedBy));
  }

  async #checkCeremony(state: BoardState): Promise<void> {
    // The keys of onions have no proof: the fold has checked all that there is.
    if (this.#ceremonyChecked || !forTally(state.manifest, { shuffle: true, 'trip-wires': false })) return;
    const { runner } = this.#follower.party;
    const ceremony = { manifest: state.manifest, contributions: contributionsOf(state) };
    const complaint = await runner.run('checkContributions', ceremony);
    if (complaint) fail('invalid-proof', `No card is issued: ${complaint.accused} is at fault. ${complaint.reason}`);
    const signed = at([...shuffleOf(state).keyConfirmations.values()], 0);
    const fault = await runner.run('checkSignedKeys', { ...ceremony, signed });
    if (fault) fail('invalid-proof', `No card is issued. ${fault}`);
    this.#ceremonyChecked = true;
  }

  /** Only stores the batch. A crash before that leaves nothing that is ever sent; after, `#send` is what is due. */
  async #issue(state: BoardState, election: Election, change: Change): Promise<void> {
    const { party, copy } = this.#follower;
    await this.#checkCeremony(state);
    if (change.add.length < sizeOf(change)) await copy.catchUp();
    const plans = await copy.read((now) => planBatch(this.register, change, present(now, 'the board'), party.random));
    const places = plans.flatMap(({ place }) => place ?? []);
    const drawn = await drawBatch(party.runner, election, party.self.identity.signingSeed, places, party);

    const cards = new Map<number, PrintedCard>();
    const ofVoters = new Map<string, Partial<LockedCard>>();
    const recipientAt = this.register.recipientsOf(change);
    const outcomes = plans.flatMap(({ place, ...outcome }): RequestOutcome[] => {
      if (!place) return [outcome];
      const card = drawn.cards[cards.size]?.printed;
      if (!card) return [];
      cards.set(outcome.position, card);
      const bearer = outcome.proxy ? this.register.holder(outcome.proxy).voter : recipientAt(outcome.position);
      ofVoters.set(card.id, voterParts(state, card, bearer, party.random));
      return [{ ...outcome, issued: card.id }];
    });
    const revocations = outcomes
      .flatMap((outcome) => revocationOf(state.manifest, change, outcome) ?? [])
      .sort((left, right) => (left.card < right.card ? -1 : 1));
    if (cards.size + revocations.length === 0) return this.register.record({ change: change.id, outcomes, link: null });
    if (await copy.read((now) => now?.closed)) return;

    const body = { previous: this.#head, cards: drawn.cardList.name, masterKeys: drawn.sealedMasterKeys, revocations };
    const entry = this.#follower.sign(state, { type: 'cards', body });
    // In the board's order, which unlike the order of drawing is public anyway.
    const locked = drawn.cards
      .map((card) => ({ ...card.locked, ...ofVoters.get(card.locked.id) }))
      .sort((left, right) => (left.id < right.id ? -1 : 1));
    const signed = { entry, cardList: drawn.cardList.content, locked };
    // A restore has lost the first cards of this change. The rest are lost with them, so that all can be replaced alike.
    const kept = this.register.store.isErased(change.id) ? undefined : cards;
    await this.register.record({ change: change.id, outcomes, link: chainLinkOf(entry) }, signed, kept);
  }

  async #endChain(state: BoardState, end: ChainEnd): Promise<void> {
    const entry = this.#follower.sign(state, { type: 'cards-closed', body: { previous: this.#head, ...end } });
    const batch = { change: null, outcomes: [], link: chainLinkOf(entry) };
    await this.register.record(batch, { entry, cardList: null, locked: [] });
  }

  async #send(state: BoardState): Promise<void> {
    const { party, electionId: election } = this.#follower;
    const { links, store } = this.register;
    const signed = await store.readSignedBatch();
    if (state.registrarHead === this.#head) return;
    if (!signed || state.registrarHead !== (links.at(-2) ?? null)) {
      fail('conflict', 'The board lacks entries that this registrar has published.');
    }
    const [cards, cardList] = [[...signed.locked], signed.cardList && namedBlob(signed.cardList)];
    if (cards.length > 0) await party.server(AUTHORITY_ROUTES.putLockedCards, { election }, { cards });
    await this.#follower.publish(signed.entry, cardList ? [cardList] : []);
  }

  async #collectCosignatures(state: BoardState): Promise<void> {
    const { party, copy, electionId: election } = this.#follower;
    const { store } = this.register;
    const needed = copy.size;
    for (const pause of COSIGNATURE_PAUSES_MS) {
      await sleep(party.clock, pause);
      const { latest, cosigned } = await party.server(BOARD_ROUTES.checkpoints, { election });
      await copy.catchUp();
      await store.noteCosigned(cosignedSize(state.manifest, copy, [latest, ...cosigned]));
      if (store.cosignedSize >= needed) return;
    }
    fail('unavailable', 'Replacement cards wait for a quorum of guardians to cosign the board.');
  }

  async #eraseAll(): Promise<void> {
    for (const { id } of this.register.changes) await this.register.store.erase(id);
    this.#erased = true;
  }

  async #finish(): Promise<void> {
    await this.#follower.copy.read((state) =>
      collectNotices(this.register, present(state, 'the board'), this.#follower.party.clock.now()),
    );
    dropBatches(this.#follower.party.store, this.#follower.electionId);
    await this.register.store.markFinished();
    this.#finished = true;
  }
}
