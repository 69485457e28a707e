/** Makes this machine's backups on schedule, and keeps the newest in the server's folder. */
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { BackupId, type Backups, type BackupSchedule } from '@tabella/shared/api/backups';
import { BackupLock, RECOVERY_ROUTES } from '@tabella/shared/api/recovery';
import { fail, messageOf } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { sealBackup, type Member } from '@tabella/service/backup/archive';
import { partyMemberName } from '@tabella/service/backup/machine';
import { BACKUP_SUFFIX, clearScratch, saveNew } from '@tabella/service/backup/party-files';
import { makeFolderDurably } from '@tabella/service/durable-file';
import { coalesced } from '@tabella/service/queues';
import type { ServerContext } from '../context.ts';
import type { Database } from '../database/connect.ts';
import type { Tables } from '../database/schema.ts';
import { serverMembers } from './members.ts';

type Plan = BackupSchedule & { readonly lock: BackupLock };
type Machine = Pick<ServerContext, 'self' | 'links' | 'log' | 'oneMachine'>;

/** Also the pause after a failure. */
const LOOK_EVERY_MS = 60_000;
/** The other parties may still be starting. */
const FIRST_LOOK_MS = 15_000;

const idOf = (moment: number): string => toInstant(moment).replace('T', '-').replace(/[:Z]/g, '');
const instantOf = (id: string): string => id.replace(/-(\d\d)(\d\d)(\d\d)$/, 'T$1:$2:$3Z');

export class BackupKeeper {
  readonly serverFolder: string;
  readonly #machine: Machine;
  readonly #database: Database<Tables>;
  readonly #folder: string;
  #running = 0;
  #failure: string | null = null;

  constructor(machine: Machine, database: Database<Tables>, serverFolder: string) {
    this.serverFolder = serverFolder;
    this.#machine = machine;
    this.#database = database;
    this.#folder = join(serverFolder, 'backups');
    if (existsSync(this.#folder)) clearScratch(this.#folder);
  }

  async describe(): Promise<Backups> {
    const plan = await this.#plan();
    return {
      schedule: plan ? { everyHours: plan.everyHours, keep: plan.keep } : null,
      allParties: this.#machine.oneMachine,
      kept: this.#ids().map((id) => ({ id, createdAt: instantOf(id), bytes: statSync(this.#pathOf(id)).size })),
      running: this.#running > 0,
      failure: this.#failure,
    };
  }

  find(wanted: string): { id: string; path: string } {
    const id = this.#ids().find((each) => wanted === 'latest' || each === wanted);
    return id ? { id, path: this.#pathOf(id) } : fail('not-found', 'The server keeps no such backup.');
  }

  async setPlan({ everyHours, keep }: BackupSchedule, newLock: BackupLock | undefined): Promise<void> {
    const lock = newLock ?? (await this.#plan())?.lock ?? fail('malformed', 'Backups need a backup key.');
    const row = { lock: JSON.stringify(lock), every_hours: everyHours, keep };
    await this.#database.db
      .insertInto('backup_plan')
      .values(row)
      .onConflict((conflict) => conflict.column('only_row').doUpdateSet(row))
      .execute();
    if (newLock) await this.begin();
  }

  /** How it ends shows in `describe`. */
  async begin(): Promise<void> {
    if (!(await this.#plan())) fail('out-of-turn', 'Set a backup key first.');
    this.#running++;
    void this.#attempt().finally(() => this.#running--);
  }

  /** The newest file says when the next is due, so a restart changes nothing. */
  async beginIfDue(now: number): Promise<void> {
    const [plan, [newest]] = [await this.#plan(), this.#ids()];
    const dueAt = plan && newest ? Date.parse(instantOf(newest)) + plan.everyHours * 3_600_000 : 0;
    if (plan && this.#running === 0 && now >= dueAt) await this.begin();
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
    const { lock, keep } = (await this.#plan()) ?? fail('out-of-turn', 'Set a backup key first.');
    while (this.#ids().includes(idOf(Date.now()))) await setTimeout(100);
    const id = idOf(Date.now());
    makeFolderDurably(this.#folder);
    await saveNew(this.#pathOf(id), sealBackup(lock, this.#machine.self, this.#members(lock)));
    // Only now, so that a failure never costs an older backup.
    for (const old of this.#ids()
      .filter((each) => each !== id)
      .slice(keep - 1))
      rmSync(this.#pathOf(old));
    this.#failure = null;
    this.#machine.log.info({ backup: id }, 'Made a backup');
  }

  /**
   * Nothing is paused: the order makes the parts agree. The server is first, and after a restore it catches up from
   * the others. The registrar is last, so that it knows of every card on any copy of a board.
   */
  async *#members(lock: BackupLock): AsyncGenerator<Member> {
    const { links, oneMachine } = this.#machine;
    yield* serverMembers(this.serverFolder, this.#database);
    const others = oneMachine ? links.all : [];
    for (const { id, link } of others.toSorted(
      (left, right) => Number(left.id === 'registrar') - Number(right.id === 'registrar'),
    )) {
      const content = await link
        .stream(RECOVERY_ROUTES.backup, {}, lock)
        .catch((error: unknown) =>
          fail('unavailable', `${link.known?.name ?? id} gave no backup. ${messageOf(error)}`),
        );
      yield { name: partyMemberName(id), content };
    }
  }

  async #plan(): Promise<Plan | undefined> {
    const row = await this.#database.db.selectFrom('backup_plan').selectAll().executeTakeFirst();
    return row && { everyHours: row.every_hours, keep: row.keep, lock: BackupLock.parse(JSON.parse(row.lock)) };
  }

  /** Newest first. */
  #ids(): string[] {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
    const ids = names
      .filter((name) => name.endsWith(BACKUP_SUFFIX))
      .map((name) => name.slice(0, -BACKUP_SUFFIX.length));
    return ids
      .filter((id) => BackupId.safeParse(id).success)
      .sort()
      .reverse();
  }

  #pathOf(id: string): string {
    return join(this.#folder, id + BACKUP_SUFFIX);
  }
}
