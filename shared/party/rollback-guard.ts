/** A witness that has lost part of its store has forgotten promises. It makes no more without consent. */
import type { Waiting } from '../api/party.ts';
import { RESTORED_SUBJECT } from '../api/recovery.ts';
import { ownCosignature } from '../board/checkpoint.ts';
import type { Clock } from '../clock.ts';
import { toInstant } from '../schema.ts';
import type { Consents } from './consents.ts';
import type { PartyStore, Table } from './store.ts';

interface Rollback {
  /** In milliseconds. */
  readonly at: number;
  readonly cause: keyof typeof CAUSES;
}

const CAUSES = {
  restored: 'Its store was restored from a backup',
  'rolled-back': 'It once cosigned more of a board than its store now holds',
};

function question({ at, cause }: Rollback): Waiting {
  return {
    subject: `${RESTORED_SUBJECT}${toInstant(at)}-${at % 1000}`,
    message:
      `${CAUSES[cause]}, so it may have forgotten what it promised, and counts as corrupt in the elections under way. ` +
      'A guardian still decrypts with its key share, but a post-quantum election waits. ' +
      'Let it lock, confirm, cosign, close or sign a box, mix and, as an auditor, publish its keys again?',
  };
}

export class RollbackGuard {
  readonly #store: PartyStore;
  readonly #clock: Clock;
  readonly #consents: Consents;
  readonly #losses: Table<Rollback, 'loss'>;

  constructor(store: PartyStore, consents: Consents, clock: Clock) {
    this.#clock = clock;
    this.#store = store;
    this.#consents = consents;
    this.#losses = store.table('recovery');
  }

  /** What the operator has yet to consent to. */
  get unsettled(): Waiting | undefined {
    const loss = this.#losses.get('loss');
    const asked = loss && question(loss);
    return asked && !this.#consents.has(asked.subject) ? asked : undefined;
  }

  /** When it last lost part of its store, in milliseconds, whether or not that is settled. */
  get lastAt(): number | undefined {
    return this.#losses.get('loss')?.at;
  }

  async note(cause: Rollback['cause']): Promise<void> {
    const loss = { at: this.#clock.now(), cause };
    await this.#store.write(() => this.#losses.putSync('loss', loss));
    await this.#consents.setWaiting('/restored', [question(loss)]);
  }

  /**
   * A party cosigns only what it has stored, so its own cosignature on more than that proves a rollback. An honest server
   * shows it; a corrupt one need not. True if this is a loss that was not known.
   */
  async notice(
    copy: { electionId: string; size: number },
    ownKey: Uint8Array,
    notes: readonly string[],
  ): Promise<boolean> {
    const known = this.#losses.get('loss')?.at ?? 0;
    const lost = notes.some((note) => {
      const signed = ownCosignature(copy.electionId, ownKey, note);
      return signed && signed.size > copy.size && signed.seconds * 1000 > known;
    });
    if (lost) await this.note('rolled-back');
    return lost;
  }
}
