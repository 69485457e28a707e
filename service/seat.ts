/** A guardian's, auditor's or registrar's part in one election: its copy of the board, and the loop that does its next steps. */
import { AUTHORITY_ROUTES, BOARD_ROUTES } from '@tabella/shared/api/board';
import type { Client } from '@tabella/shared/api/client';
import type { Waiting } from '@tabella/shared/api/party';
import { signEntry, type BoardedBallot, type UnsignedEntry } from '@tabella/shared/board/entries';
import { phaseOf, scopeOf, type BoardState } from '@tabella/shared/board/state';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { partiesOf, roleOf, type Manifest } from '@tabella/shared/election/manifest';
import { fail, messageOf, RefusedError } from '@tabella/shared/refusal';
import type { Runner } from '@tabella/shared/tasks/runner';
import type { NamedBlob } from '@tabella/shared/tasks/tasks';
import { BoardCopy } from './board-copy.ts';
import { manifestConsents } from './manifest-consents.ts';
import { trustSubject, type Consents } from './consents.ts';
import type { Self } from './key-file.ts';
import type { Logger } from './logger.ts';
import type { MemoryLoss } from './memory-loss.ts';
import type { PartyStore } from './party-store.ts';
import { coalesced, Jobs } from './queues.ts';

/** What all seats of one process share. */
export interface PartyContext {
  readonly self: Self;
  readonly oneMachine: boolean;
  readonly store: PartyStore;
  readonly consents: Consents;
  readonly memoryLoss: MemoryLoss;
  readonly runner: Runner;
  readonly log: Logger;
  /** Signs its requests where a route needs that. */
  readonly server: Client;
  /** Undefined once a drill has proven that this party's backup opens. */
  drillDuty(): Duty | undefined;
}

export interface Duty {
  /** The same for as long as it is the same piece of work. It is logged, so it holds nothing personal. */
  readonly name: string;
  /** Until its operator approves this, the duty waits. */
  readonly needs?: Waiting | undefined;
  /** It rests on all that the party has promised before, so after a loss of memory it waits for consent. */
  readonly promises?: boolean;
  /** Once it has succeeded, `duties` must no longer list it. After a failure or a crash it is simply run again. */
  run(): Promise<void>;
}

/** What makes a party a guardian, an auditor or a registrar, for one election. */
export interface Conduct {
  /** What is due, from the board and the party's own store alone. It must not wait, or write. */
  duties(state: BoardState): Duty[];
  checkBallots?(state: BoardState, ballots: BoardedBallot[]): Promise<void>;
}

export class Seat<C extends Conduct = Conduct> {
  readonly electionId: string;
  readonly party: PartyContext;
  readonly copy: BoardCopy;
  readonly conduct: C;
  readonly #jobs: Jobs;
  #due: string[] = [];
  #waiting: Waiting[] = [];
  #boardFault: string | null = null;
  #memoryChecked: Promise<void> | undefined;
  readonly #ids = new WeakMap<Manifest, string>();

  constructor(party: PartyContext, electionId: string, conductFor: (seat: Seat) => C) {
    this.electionId = electionId;
    this.party = party;
    this.copy = new BoardCopy({
      electionId,
      store: party.store,
      server: party.server,
      keepsCards: party.self.role !== 'registrar',
      admit: ({ manifest }) => this.#admit(manifest),
      checkBallots: async (state, ballots) => this.conduct.checkBallots?.(state, ballots),
    });
    this.conduct = conductFor(this);
    this.#jobs = new Jobs((duty, failure) => {
      if (!failure) party.log.info({ election: electionId, duty }, 'Done');
      else if (!failure.repeated)
        party.log.warn({ election: electionId, duty, error: failure.error }, 'Failed; trying again');
      this.wake();
    });
  }

  get waiting(): readonly Waiting[] {
    return this.#waiting;
  }

  get fault(): string | null {
    const failure = this.#due.map((name) => this.#jobs.failureOf(name)).find((error) => error !== undefined);
    return (this.#boardFault ?? (failure === undefined ? null : messageOf(failure)))?.slice(0, 2000) ?? null;
  }

  /** This party's id in a manifest, if it stands there in its own role. */
  idIn(manifest: Manifest): string {
    const known = this.#ids.get(manifest);
    if (known) return known;
    const { role, keys } = this.party.self;
    const own = partiesOf(manifest.authorities).find(
      (party) => trustSubject(roleOf(party.id), party.keys) === trustSubject(role, keys),
    );
    if (!own) fail('forbidden', `This ${role} is not in the election's manifest.`);
    this.#ids.set(manifest, own.id);
    return own.id;
  }

  /** Fetches the board up to `size`, or throws why it will not. */
  async follow(size: number): Promise<void> {
    if (this.copy.size >= size) return;
    try {
      await this.#checkMemory();
      await this.copy.reach(size);
      this.#boardFault = null;
    } catch (error) {
      const waits = error instanceof RefusedError && error.refusal.refused === 'needs-consent';
      if (!waits && this.#boardFault !== messageOf(error))
        this.party.log.warn({ election: this.electionId, error }, 'Not following the board');
      this.#boardFault = waits ? null : messageOf(error);
      throw error;
    } finally {
      this.wake();
    }
  }

  /** For a route that locks or confirms. */
  requireMemory(): void {
    if (this.party.memoryLoss.unsettled)
      fail('needs-consent', `${this.party.self.name} has lost part of its store, and waits for its operator.`);
  }

  /** Once, before the copy is brought up to date, which would hide that it was behind. */
  #checkMemory(): Promise<void> {
    const { self, server, memoryLoss, log } = this.party;
    const { electionId } = this;
    const check = async (): Promise<void> => {
      if (self.role === 'registrar') return;
      const { cosigned } = await server(BOARD_ROUTES.checkpoints, { election: electionId });
      const size = await this.copy.read(() => this.copy.size);
      if (await memoryLoss.notice({ electionId, size }, self.identity.ed25519.publicKey, cosigned))
        log.warn({ election: electionId }, 'The store was rolled back; waiting for consent');
    };
    return (this.#memoryChecked ??= check().catch((error: unknown) => {
      this.#memoryChecked = undefined;
      throw error;
    }));
  }

  sign(state: BoardState, draft: UnsignedEntry): string {
    const author = { id: this.idIn(state.manifest), identity: this.party.self.identity };
    return signEntry(scopeOf(state), author, draft, systemRandom);
  }

  /** Puts a signed entry on the board, after its blobs, and fetches the board up to it. */
  async publish(entry: string, blobs: readonly NamedBlob[] = []): Promise<void> {
    const { server, store } = this.party;
    const election = this.electionId;
    for (const blob of blobs) {
      await store.writeBlob(blob);
      await server(AUTHORITY_ROUTES.putBlob, { election, blob: blob.name }, blob.content);
    }
    const { index } = await server(AUTHORITY_ROUTES.append, { election }, utf8(entry)).catch(async (error: unknown) => {
      // The board may have moved on, and with it what is due.
      await this.copy.catchUp();
      throw error;
    });
    await this.follow(index + 1);
  }

  /** Looks at what is due. Call it after anything that `duties` depends on has changed. */
  wake(): void {
    this.#review().catch((error: unknown) =>
      this.party.log.error({ election: this.electionId, error }, 'Cannot review its duties'),
    );
  }

  readonly #review = coalesced(async () => {
    const { consents, memoryLoss, runner } = this.party;
    await this.copy.read((state) => {
      if (!state) return;
      const loss = ['finished', 'stopped'].includes(phaseOf(state)) ? undefined : memoryLoss.unsettled;
      const duties = this.conduct.duties(state).filter(({ promises }) => !(promises && loss));
      const held = duties.flatMap(({ needs }) => (needs && !consents.has(needs.subject) ? [needs] : []));
      const due = duties.filter(({ needs }) => !needs || !held.includes(needs));
      this.#waiting = [...new Map(held.map((needs) => [needs.subject, needs])).values()];
      if (loss) this.#waiting.unshift(loss);
      this.#due = due.map(({ name }) => name);
      for (const duty of due) {
        if (this.#jobs.running < runner.parallelism) this.#jobs.start(duty.name, () => duty.run());
      }
    });
    await consents.setWaiting(this.electionId, this.#waiting);
  });

  #admit(manifest: Manifest): void {
    const { oneMachine, consents } = this.party;
    const ownId = this.idIn(manifest);
    if (manifest.oneMachine !== oneMachine) {
      fail(
        'forbidden',
        `The manifest says that one-machine mode is ${manifest.oneMachine ? 'on' : 'off'}, and for this party it is not.`,
      );
    }
    this.#waiting = partiesOf(manifest.authorities)
      .filter(({ id }) => id !== ownId)
      .map(({ id, name, keys }) => ({
        subject: trustSubject(roleOf(id), keys),
        message: `Trust "${name}" as ${roleOf(id) === 'auditor' ? 'an' : 'a'} ${roleOf(id)}? Compare the fingerprint with its operator first.`,
      }))
      .concat(oneMachine || ownId === 'registrar' ? [] : manifestConsents(manifest))
      .filter(({ subject }) => !consents.has(subject));
    if (this.#waiting.length > 0)
      fail('needs-consent', "This party's operator has not approved the election's authorities and safeguards.");
  }
}
