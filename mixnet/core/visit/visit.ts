/** A guardian who is here for a while: it pulls the board, does its next steps, and keeps nothing but a few notes. */
import { VISIT_INTERVAL_MS, type VisitAnswer } from '@tabella/shared/api/guardians';
import type { PartyStatus } from '@tabella/shared/api/party';
import type { HttpAnswer, HttpRequest } from '@tabella/shared/api/transport';
import { checkReceipt, readReceipt, type Receipt } from '@tabella/shared/board/receipt';
import { every } from '@tabella/shared/clock';
import { fromBase64Url } from '@tabella/shared/crypto/bytes';
import { identityFromSeed } from '@tabella/shared/crypto/identity';
import type { BoardFollower } from '@tabella/shared/party/board-follower';
import { createParty, type RunningParty } from '@tabella/shared/party/party';
import { coalesced } from '@tabella/shared/queues';
import { fail, isRefusal } from '@tabella/shared/refusal';
import type { VisitEnvironment } from './environment.ts';
import { firstCountQuestion, GuardedMixer, type Objection } from './guarded-mixer.ts';
import type { GuardianKey } from './key-file.ts';
import { KeyHistory } from './key-history.ts';
import { Presence, type Trouble } from './presence.ts';
import { SpreadRunner } from './spread-runner.ts';
import { ERRORS, OBJECTIONS, RECEIPTS, WORDS } from './texts.ts';
import { viewOf, type VisitView } from './view.ts';
import { VisitStore } from './visit-store.ts';

const unlogged = (): void => undefined;
const NO_LOG = { info: unlogged, warn: unlogged, error: unlogged };

export const receiptIn = (name: string, bytes: Uint8Array): Receipt =>
  readReceipt(bytes) ?? fail('invalid-proof', ERRORS.notAReceipt(name));

export class GuardianVisit {
  readonly #key: GuardianKey;
  readonly #history: KeyHistory;
  readonly #presence: Presence;
  readonly #party: RunningParty<GuardedMixer>;
  readonly #follower: BoardFollower<GuardedMixer>;
  readonly #runner: SpreadRunner;
  /** Until there is an election to check them against. No step is taken meanwhile. */
  readonly #uncheckedReceipts: Receipt[];
  readonly #receiptFaults: string[] = [];
  #answer: VisitAnswer | undefined;
  #trouble: Trouble | undefined;
  #hasRead = false;
  #wordsDiffer = false;
  #ended = false;
  #stopTimer: (() => void) | undefined;

  /** The key must come from a file that was just read from disk, since the server is told so. */
  static async start(
    key: GuardianKey,
    environment: VisitEnvironment,
    receipts: Receipt[] = [],
  ): Promise<GuardianVisit> {
    const visit = new GuardianVisit(key, environment, receipts);
    try {
      await visit.#history.load();
    } catch (error) {
      visit.#party.stop();
      throw error;
    }
    for (const subject of visit.#history.consents) await visit.#party.consents.approve(subject);
    visit.#stopTimer = every(environment.clock, VISIT_INTERVAL_MS, () => void visit.look());
    void visit.look();
    return visit;
  }

  private constructor(key: GuardianKey, environment: VisitEnvironment, receipts: Receipt[]) {
    const { clock, random, backend, runner, log = NO_LOG, memory } = environment;
    const identity = identityFromSeed(fromBase64Url(key.seed), backend);
    const send = environment.connect(key.server.url);
    this.#key = key;
    this.#runner = new SpreadRunner(runner, { backend, random });
    this.#uncheckedReceipts = [...receipts];
    this.#history = new KeyHistory(memory, identity.keys);
    this.#presence = new Presence(key, identity, environment);

    // A step that was under way when the guardian left, or was given a receipt, must not reach the board.
    const transport = async (request: HttpRequest): Promise<HttpAnswer> =>
      this.#ended || (request.method !== 'GET' && !this.#mayPost)
        ? fail('conflict', 'The guardian has stopped.')
        : send(request);
    const paused = (): boolean => this.#ended || this.#holdsUncheckedReceipts;
    this.#party = createParty(
      {
        self: { role: 'guardian', name: key.name, keys: identity.keys, identity },
        oneMachine: false,
        visits: true,
        // By the next visit, the guardian may have counted in another browser.
        store: new VisitStore(this.#history, firstCountQuestion(key.election).subject),
        runner: this.#runner,
        ...{ clock, random, backend, log },
        drillJob: () => undefined,
        serverAddress: { ...key.server, transport },
      },
      {
        role: 'guardian',
        handlerFor: (follower) =>
          new GuardedMixer(follower, { history: this.#history, server: key.server.keys, paused }),
        serve: () => undefined,
      },
    );
    this.#follower = this.#party.follower(key.election);
  }

  get view(): VisitView {
    return viewOf({
      key: this.#key,
      follower: this.#follower,
      answer: this.#answer,
      trouble: this.#trouble,
      objection: this.#objection,
      activity: [...this.#runner.underWay][0],
      wordsDiffer: this.#wordsDiffer,
      receipts: { kept: this.#history.receipts.length, faults: this.#receiptFaults },
      hasRead: this.#hasRead,
    });
  }

  /** Tells the server how things stand, and begins to fetch what is new. The visit does this by itself. */
  readonly look = coalesced(async () => {
    if (this.#ended) return;
    const outcome = await this.#presence.announce({ status: this.#status });
    this.#trouble = 'kind' in outcome ? outcome : undefined;
    if ('kind' in outcome) return;
    this.#answer = outcome;
    // Not awaited: checking a board takes minutes, and the server must hear from the guardian meanwhile.
    this.#follow(outcome.size).catch(() => undefined);
  });

  /** Answers yes to one of the view's questions. The answer is remembered for later visits. */
  async approve(subject: string): Promise<void> {
    const { questions } = this.view;
    const question = questions.find((each) => each.subject === subject);
    if (!question) return;
    const fingerprint = this.#follower.copy.provisionalState?.election?.fingerprint;
    if (question.kind === 'words' && fingerprint) await this.#history.keepFingerprint(fingerprint);
    if (question.kind === 'words') this.#wordsDiffer = false;
    await this.#party.consents.approve(subject);
    this.#follower.wake();
    void this.look();
  }

  /** The organisers see it. The words stay unconfirmed either way. */
  reportWords(differ: boolean): void {
    this.#wordsDiffer = differ;
    void this.look();
  }

  /** From now on, and at every later visit, the guardian counts no box whose board does not extend this receipt. */
  async addReceipt(receipt: Receipt): Promise<void> {
    this.#uncheckedReceipts.push(receipt);
    await this.#checkReceipts();
  }

  async leave(): Promise<void> {
    if (this.#ended) return;
    this.#ended = true;
    this.#stopTimer?.();
    this.#party.stop();
    if (this.#answer) await this.#presence.announce({ status: this.#status, leaving: true });
  }

  get #holdsUncheckedReceipts(): boolean {
    return this.#uncheckedReceipts.length > 0 && this.#follower.copy.provisionalState?.closed !== undefined;
  }

  get #objection(): Objection | undefined {
    const state = this.#follower.copy.provisionalState;
    // Before that, the part of the board that a receipt names may be yet to come.
    return state && this.#hasRead ? this.#follower.handler.objectionTo(state) : undefined;
  }

  get #mayPost(): boolean {
    const state = this.#follower.copy.provisionalState;
    return state !== undefined && this.#follower.handler.mayPost(state);
  }

  get #status(): PartyStatus | null {
    const { status } = this.#follower;
    const objection = this.#objection;
    const fault = objection ? OBJECTIONS[objection].report : this.#wordsDiffer ? WORDS.report : status.fault;
    return this.#answer?.size ? { ...status, fault } : null;
  }

  async #follow(size: number): Promise<void> {
    // Why this failed shows in the follower's status.
    await this.#follower.follow(size);
    this.#hasRead ||= size > 0;
    await this.#checkReceipts();
  }

  readonly #checkReceipts = coalesced(async () => {
    const election = this.#follower.copy.provisionalState?.election;
    if (!election) return;
    for (const receipt of [...this.#uncheckedReceipts]) {
      const checkpoint = checkReceipt(election, receipt.tracker, receipt);
      if (isRefusal(checkpoint)) this.#receiptFaults.push(checkpoint.message);
      // Otherwise the server alone could make up a receipt that stops this guardian for good.
      else if (!checkpoint.registrar) this.#receiptFaults.push(RECEIPTS.notCosigned);
      else await this.#history.keepReceipt(checkpoint);
      this.#uncheckedReceipts.shift();
      this.#follower.wake();
    }
  });
}
