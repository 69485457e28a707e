import { readCheckpoint } from '@tabella/shared/board/checkpoint';
import { guardiansVisit, mixersOf, type Manifest } from '@tabella/shared/election/manifest';
import { castingTraitsOf } from '@tabella/shared/format/schemes';
import { isRefusal } from '@tabella/shared/refusal';
import type { Db } from '../database/schema.ts';
import type { Board } from './board.ts';

interface Cosignature {
  readonly size: number;
  readonly line: string;
}

/** Those who follow the board all the time, and cosign it. */
export function cosignersOf(manifest: Manifest): string[] {
  const mixers = guardiansVisit(manifest) ? [] : mixersOf(manifest.authorities).map(({ id }) => id);
  return castingTraitsOf(manifest).registrarIsWitness ? [...mixers, 'registrar'] : mixers;
}

/** Each party's newest cosignature on one board. They can always be asked for again, so they are saved at leisure. */
export class Cosignatures {
  readonly #board: Board;
  readonly #db: Db;
  readonly #newest = new Map<string, Cosignature>();
  readonly #unsaved = new Map<string, Cosignature>();

  constructor(board: Board, db: Db) {
    this.#board = board;
    this.#db = db;
  }

  sizeOf(guardian: string): number {
    return this.#newest.get(guardian)?.size ?? 0;
  }

  lineOf(party: string, size: number): string | undefined {
    return this.sizeOf(party) === size ? this.#newest.get(party)?.line : undefined;
  }

  /** A line that does not verify is dropped: it would spoil every receipt that carried it. */
  async add(guardian: string, { size, line }: Cosignature): Promise<void> {
    if (size > this.#board.size) await this.#board.refresh();
    if (size <= this.sizeOf(guardian) || size > this.#board.size || !/^[^\n]+\n$/.test(line)) return;
    const checkpoint = readCheckpoint(this.#board.state.manifest, this.#board.checkpoint(size) + line);
    if (isRefusal(checkpoint)) return;
    const signers = [...checkpoint.cosigners, ...checkpoint.auditors, ...(checkpoint.registrar ? ['registrar'] : [])];
    if (!signers.includes(guardian)) return;
    this.#newest.set(guardian, { size, line });
    this.#unsaved.set(guardian, { size, line });
  }

  /** The checkpoint of a size, with the cosignatures that there are for it. */
  note(size: number): string {
    const lines = [...this.#newest.values()].filter((each) => each.size === size).map(({ line }) => line);
    return this.#board.checkpoint(size) + lines.sort().join('');
  }

  /** The sizes that guardians have cosigned, the one with most of them first. */
  sizes(): number[] {
    const sizes = [...this.#newest.values()].map(({ size }) => size);
    const count = (size: number): number => sizes.filter((other) => other === size).length;
    return [...new Set(sizes)].sort((left, right) => count(right) - count(left) || right - left);
  }

  /** Takes in those that other replicas were given, which matters once a guardian is away. */
  async load(): Promise<void> {
    if (cosignersOf(this.#board.state.manifest).every((id) => this.sizeOf(id) === this.#board.size)) return;
    const rows = await this.#db.selectFrom('cosignatures').selectAll().where('election', '=', this.#board.id).execute();
    for (const row of rows) {
      if (row.size > this.sizeOf(row.guardian) && row.size <= this.#board.size) this.#newest.set(row.guardian, row);
    }
  }

  async save(): Promise<void> {
    // In one order, so that two replicas cannot deadlock.
    const rows = [...this.#unsaved].sort().map(([guardian, each]) => ({ election: this.#board.id, guardian, ...each }));
    if (rows.length === 0) return;
    await this.#db
      .insertInto('cosignatures')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .columns(['election', 'guardian'])
          .doUpdateSet(({ ref }) => ({ size: ref('excluded.size'), line: ref('excluded.line') }))
          .whereRef('cosignatures.size', '<', 'excluded.size'),
      )
      .execute();
    for (const { guardian, size } of rows)
      if (this.#unsaved.get(guardian)?.size === size) this.#unsaved.delete(guardian);
  }
}

export interface CosignedBoard {
  readonly board: Board;
  readonly cosignatures: Cosignatures;
}
