/** Makes this machine's backups on schedule, and hands out those that the present backup key locks. */
import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { Absentees, Backups, BackupSchedule } from '@tabella/shared/api/backups';
import type { BackupLock } from '@tabella/shared/api/recovery';
import type { BoardState } from '@tabella/shared/board/state';
import { fail, messageOf } from '@tabella/shared/refusal';
import { sealBackup, type Member } from '@tabella/service/backup/archive';
import { headerIfLockedBy, type MachineKey } from '@tabella/service/backup/machine-key';
import { clearScratch } from '@tabella/service/backup/party-files';
import { coalesced } from '@tabella/service/queues';
import type { ServerContext } from '../context.ts';
import type { Database } from '../database/connect.ts';
import type { Tables } from '../database/schema.ts';
import { serverMembers } from './members.ts';
import { partsOf } from './parts.ts';
import { isDue, isVoting } from './schedule.ts';
import { idOf, instantOf, Shelf } from './shelf.ts';

type Machine = Pick<ServerContext, 'self' | 'links' | 'log' | 'oneMachine' | 'elections'>;

const USUAL: BackupSchedule = { everyHours: 6, keep: 8 };
/** Also the pause after a failure. */
const LOOK_EVERY_MS = 60_000;
/** The other parties may still be starting. */
const FIRST_LOOK_MS = 15_000;

export class BackupKeeper {
  readonly #machine: Machine;
  readonly #database: Database<Tables>;
  readonly #key: MachineKey;
  readonly #shelf: Shelf;
  #running = 0;
  #failure: string | null = null;

  constructor(machine: Machine, database: Database<Tables>, key: MachineKey) {
    this.#machine = machine;
    this.#database = database;
    this.#key = key;
    this.#shelf = new Shelf(key.serverFolder);
    if (existsSync(this.#shelf.folder)) clearScratch(this.#shelf.folder);
  }

  async describe(): Promise<Omit<Backups, 'commands'>> {
    const { hadDashboardKey, ...schedule } = await this.#plan();
    const { lock, madeAt, drilledAt } = this.#key.read();
    const hourly = (await this.#elections()).some(isVoting);
    // Read before the list, so that the list of a keeper at rest holds all that it has made.
    const [running, failure] = [this.#running > 0, this.#failure];
    const kept = this.#shelf.ids().map(async (id) => ({
      id,
      createdAt: instantOf(id),
      bytes: this.#shelf.bytesOf(id),
      absent: this.#shelf.absenteesOf(id),
      earlierKey: !(await this.#isLockedBy(lock, id)),
    }));
    return {
      schedule,
      hourly,
      allParties: this.#machine.oneMachine,
      key: { madeAt, drilledAt, unseen: this.#key.isUnseen },
      hadDashboardKey,
      kept: await Promise.all(kept),
      running,
      failure,
    };
  }

  /** An earlier key may be known to an administrator, or have been replaced because it was seen. */
  async findForDownload(wanted: string): Promise<{ id: string; path: string }> {
    const id = this.#shelf.ids().find((each) => wanted === 'latest' || each === wanted);
    if (!id) fail('not-found', 'The server keeps no such backup.');
    if (!(await this.#isLockedBy(this.#key.read().lock, id)))
      fail(
        'forbidden',
        'That backup is locked with an earlier backup key, so it stays on the machine. Make a new one.',
      );
    return { id, path: this.#shelf.pathOf(id) };
  }

  async setSchedule({ everyHours, keep }: BackupSchedule): Promise<void> {
    const row = { every_hours: everyHours, keep };
    await this.#database.db
      .insertInto('backup_plan')
      .values(row)
      .onConflict((conflict) => conflict.column('only_row').doUpdateSet(row))
      .execute();
  }

  /** How it ends shows in `describe`. */
  begin(): void {
    this.#running++;
    void this.#attempt().finally(() => this.#running--);
  }

  /** The newest file says when the next is due, so a restart changes nothing. */
  async beginIfDue(now: number): Promise<void> {
    if (this.#running > 0) return;
    const newest = this.#shelf.ids().find((id) => id <= idOf(now));
    const due =
      !newest ||
      !(await this.#isLockedBy(this.#key.read().lock, newest)) ||
      isDue(instantOf(newest), (await this.#plan()).everyHours, await this.#elections(), now);
    if (due) this.begin();
  }

  /** Until the function that it returns is called. */
  keepSchedule(): () => void {
    const look = (): void => void this.beginIfDue(Date.now()).catch((error: unknown) => this.#fail(error));
    const timers = [globalThis.setTimeout(look, FIRST_LOOK_MS), setInterval(look, LOOK_EVERY_MS)];
    return () => timers.forEach(clearTimeout);
  }

  readonly #attempt = coalesced(() => this.#make().catch((error: unknown) => this.#fail(error)));

  #fail(error: unknown): void {
    this.#failure = messageOf(error);
    this.#machine.log.error({ error }, 'The backup failed');
  }

  async #make(): Promise<void> {
    const { lock } = this.#key.read();
    while (this.#shelf.ids().includes(idOf(Date.now()))) await setTimeout(100);
    const id = idOf(Date.now());
    const absentees: Absentees = [];
    await this.#shelf.add(id, sealBackup(lock, this.#machine.self, this.#members(lock, absentees)), absentees);
    // Only now, so that a failure never costs the last backup.
    this.#shelf.prune((await this.#plan()).keep, id);
    this.#failure = null;
    this.#machine.log.info({ backup: id }, 'Made a backup');
  }

  /** Nothing is paused. The server is first, since after a restore it catches up from the others. */
  async *#members(lock: BackupLock, absentees: Absentees): AsyncGenerator<Member> {
    yield* serverMembers(this.#key.serverFolder, this.#database);
    if (this.#machine.oneMachine) yield* partsOf(this.#machine, lock, this.#shelf, absentees);
  }

  async #isLockedBy(lock: BackupLock, id: string): Promise<boolean> {
    return (await headerIfLockedBy(lock, this.#shelf.pathOf(id))) !== undefined;
  }

  async #elections(): Promise<BoardState[]> {
    return (await this.#machine.elections.unarchived()).filter(({ manifest }) => !manifest.sample);
  }

  async #plan(): Promise<BackupSchedule & { hadDashboardKey: boolean }> {
    const row = await this.#database.db.selectFrom('backup_plan').selectAll().executeTakeFirst();
    return row
      ? { everyHours: row.every_hours, keep: row.keep, hadDashboardKey: row.had_dashboard_key }
      : { ...USUAL, hadDashboardKey: false };
  }
}
