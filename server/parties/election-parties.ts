/** The guardians and registrar of one election, as the server sees them: it keeps them up to date, and knows who is away. */
import { setTimeout } from 'node:timers/promises';
import type { Client } from '@tabella/shared/api/client';
import { PARTY_ROUTES, type PartyStatus } from '@tabella/shared/api/party';
import { isRestoredSubject } from '@tabella/shared/api/recovery';
import { partiesOf, roleOf, type Party } from '@tabella/shared/election/manifest';
import { present } from '@tabella/shared/lists';
import { messageOf, RefusedError } from '@tabella/shared/refusal';
import { coalesced } from '@tabella/service/queues';
import type { Board } from '../board/board.ts';
import type { Cosignatures } from '../board/cosignatures.ts';
import type { PartyLinks } from './links.ts';

const HEARTBEAT_MS = 2000;
/** A party that has not answered for this long is passed over. */
const AWAY_AFTER_MS = 3000;
/** So is one that has reported a fault, such as a full disk, for this long. */
const FAULTY_AFTER_MS = 30_000;
const COSIGNATURE_WAIT_MS = 2000;

export class RemoteParty {
  readonly party: Party;
  standing: PartyStatus = { size: 0, cosignature: null, waiting: [], fault: null };
  readonly #board: Board;
  readonly #cosignatures: Cosignatures;
  readonly #links: PartyLinks;
  #silentSince: number | undefined;
  #faultySince: number | undefined;
  #nudged = { at: 0, size: 0, pending: false };

  constructor(party: Party, board: Board, cosignatures: Cosignatures, links: PartyLinks) {
    this.party = party;
    this.#board = board;
    this.#cosignatures = cosignatures;
    this.#links = links;
  }

  get reachable(): boolean {
    return this.#silentSince === undefined;
  }

  get away(): boolean {
    const since = (moment: number | undefined): number => Date.now() - (moment ?? Infinity);
    if (this.standing.waiting.some(isRestoredSubject)) return true;
    return since(this.#silentSince) >= AWAY_AFTER_MS || since(this.#faultySince) >= FAULTY_AFTER_MS;
  }

  async ask<T>(request: (call: Client) => Promise<T>): Promise<T> {
    try {
      const answer = await request((await this.#links.to(this.party)).call);
      this.#silentSince = undefined;
      return answer;
    } catch (error) {
      const silent = !(error instanceof RefusedError) || error.refusal.refused === 'unavailable';
      this.#silentSince = silent ? (this.#silentSince ?? Date.now()) : undefined;
      // One that waits for consent to take votes has said so already, and is not at fault.
      if (!silent && !this.standing.waiting.some(isRestoredSubject))
        this.#setStanding({ ...this.standing, fault: messageOf(error).slice(0, 2000) });
      throw error;
    }
  }

  async noteStanding(standing: PartyStatus): Promise<void> {
    this.#setStanding(standing);
    if (standing.cosignature)
      await this.#cosignatures.add(this.party.id, { size: standing.size, line: standing.cosignature });
  }

  #setStanding(standing: PartyStatus): void {
    this.standing = standing;
    this.#faultySince = standing.fault === null ? undefined : (this.#faultySince ?? Date.now());
  }

  /** A failure shows in `reachable` and `standing`. */
  readonly catchUp = coalesced(async () => {
    const { id: election, size } = this.#board;
    this.#nudged = { at: Date.now(), size, pending: true };
    await this.ask((call) => call(PARTY_ROUTES.catchUp, { election }, { size }))
      .then((standing) => this.noteStanding(standing))
      .catch(() => undefined);
    this.#nudged.pending = false;
  });

  /** Tells the party of new entries at once, and otherwise asks after it now and then. */
  nudge(): void {
    const { size } = this.#board;
    const news = this.reachable && Math.max(this.standing.size, this.#nudged.size) < size;
    if (!this.#nudged.pending && (news || Date.now() - this.#nudged.at >= HEARTBEAT_MS)) {
      void this.catchUp().then(() => this.#board.settingSize > size && this.nudge());
    }
  }
}

export class ElectionParties {
  readonly all: readonly RemoteParty[];
  readonly guardians: readonly RemoteParty[];
  readonly auditors: readonly RemoteParty[];
  readonly #board: Board;
  readonly #cosignatures: Cosignatures;

  constructor(board: Board, cosignatures: Cosignatures, links: PartyLinks) {
    this.#board = board;
    this.#cosignatures = cosignatures;
    this.all = partiesOf(board.state.manifest.authorities)
      .filter(({ id }) => id !== 'server')
      .map((party) => new RemoteParty(party, board, cosignatures, links));
    this.guardians = this.all.filter(({ party }) => roleOf(party.id) === 'guardian');
    this.auditors = this.all.filter(({ party }) => roleOf(party.id) === 'auditor');
  }

  get(id: string): RemoteParty {
    return present(
      this.all.find(({ party }) => party.id === id),
      id,
    );
  }

  /** The guardians and auditors whose cosignature does not cover the whole board yet. */
  behind(): RemoteParty[] {
    return [...this.guardians, ...this.auditors].filter(
      ({ party }) => this.#cosignatures.sizeOf(party.id) < this.#board.size,
    );
  }

  /** Gives them a moment to cosign. */
  async awaitCosignatures(): Promise<void> {
    await Promise.race([
      Promise.all(this.behind().map((guardian) => guardian.catchUp())),
      setTimeout(COSIGNATURE_WAIT_MS, undefined, { ref: false }),
    ]);
  }
}
