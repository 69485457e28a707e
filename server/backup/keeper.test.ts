import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeLock } from '@tabella/service/backup/lock';
import { freshCost } from '@tabella/service/stretch';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { openDatabase } from '../database/schema.ts';
import { BackupKeeper } from './keeper.ts';

test('backups come on schedule, also after a restart, and one that fails costs no older one', async () => {
  const folder = scratchFolder();
  const database = await openDatabase(undefined, join(folder, 'database'));
  onTestFinished(() => database.close());
  let away = false;
  const link = {
    known: { name: 'Guardian One' },
    stream: async () => (away ? Promise.reject(new Error('It is off.')) : []),
  };
  const machine = {
    self: { role: 'server', name: 'Server' },
    links: { all: [{ id: 'guardian-1', link }] },
    log: { info() {}, error() {} },
    oneMachine: true,
  };
  onTestFinished(() => vi.useRealTimers());

  /** A server that has just started looks at its schedule. Gives the hours of the backups that it then keeps. */
  async function lookAt(time, act = (keeper) => keeper.beginIfDue(Date.now())) {
    vi.setSystemTime(`2027-03-01T${time}:00Z`);
    const keeper = new BackupKeeper(machine, database, folder);
    await act(keeper);
    let seen;
    while ((seen = await keeper.describe()).running) await new Promise((resolve) => setTimeout(resolve, 10));
    return [...seen.kept.map(({ createdAt }) => createdAt.slice(11, 16)), ...(seen.failure ? [seen.failure] : [])];
  }

  expect(await lookAt('00:00')).toEqual([]);
  const lock = await makeLock('backup-key', async () => new Uint8Array(32), freshCost());
  expect(await lookAt('01:00', (keeper) => keeper.setPlan({ everyHours: 6, keep: 2 }, lock))).toEqual(['01:00']);
  expect(await lookAt('06:59')).toEqual(['01:00']);
  expect(await lookAt('07:00')).toEqual(['07:00', '01:00']);
  away = true;
  expect(await lookAt('13:00')).toEqual(['07:00', '01:00', 'Guardian One gave no backup. It is off.']);
  expect(readdirSync(join(folder, 'backups'))).toHaveLength(2);
  away = false;
  expect(await lookAt('13:01')).toEqual(['13:01', '07:00']);
});
