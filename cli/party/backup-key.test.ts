import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { backupKey, makeLock } from '@tabella/service/backup/lock';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { backupCommands, findMachineKey, keyOfInstallation, showKeyOnTerminal } from './backup-key.ts';

test('the key is shown once, only on a terminal, and is then nowhere on the machine', async () => {
  const folder = scratchFolder();
  const key = keyOfInstallation(folder);
  await key.makeIfMissing();
  let shown = '';
  const write = (text, done) => done(void (shown += text));

  await showKeyOnTerminal(key, { isTTY: false, write });
  const closed = { isTTY: true, write: (_text, done) => done(new Error('The terminal is gone.')) };
  await expect(showKeyOnTerminal(key, closed)).rejects.toThrow('gone');
  expect([shown, key.isUnseen]).toEqual(['', true]);

  for (let start = 0; start < 2; start++) {
    await key.makeIfMissing();
    await showKeyOnTerminal(key, { isTTY: true, write });
  }
  const [typed, ...again] = shown.match(/\w{5}(-\w{5}){4}/g);
  const { lock } = key.read();
  expect([await makeLock('backup-key', backupKey(typed), lock.scrypt), again]).toEqual([lock, []]);
  expect(readdirSync(key.serverFolder)).toEqual([]);
  expect(readFileSync(join(key.lockFolder, 'backup-lock.json'), 'utf8')).not.toContain(typed);

  for (const data of [folder, key.serverFolder]) expect(findMachineKey({ data })).toEqual(key);
  expect(() => findMachineKey({ data: scratchFolder() })).toThrow('There is no backup key in');
});

test.skipIf(process.platform === 'win32')('the commands name the folders of each way of running', () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const newKey = (options) => backupCommands(options).newKey.replace(/node .*tabella\.mjs"?/, 'tabella');
  expect(newKey({ data: '/my data/server', oneMachine: '/my data/identities' })).toBe(
    'tabella backup key --new --data "/my data"',
  );
  expect(newKey({ data: '/srv/server' })).toBe('tabella backup key --new --data /srv/server');
  vi.stubEnv('TABELLA_RUN_AS', 'docker compose exec server');
  expect(newKey({ data: '/data', oneMachine: '/identities' })).toBe(
    'docker compose exec server tabella backup key --new --data /data --one-machine /identities',
  );
});
