import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { RESERVED_BYTES, BackupFolder } from './backup-folder.ts';

const id = (hour) => `2027-03-01-0${hour}0000`;
const usedIn = (folder) => readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
const thousands = (count) => Array.from({ length: count }, () => new Uint8Array(1000));

test('older backups make room on a full disk, but the newest stays, and so does the room for votes', async () => {
  const backups = new BackupFolder(scratchFolder(), (folder) => RESERVED_BYTES + 3500 - usedIn(folder));
  for (const hour of [1, 2, 3, 4]) await backups.add(id(hour), thousands(1), []);
  expect(backups.ids()).toEqual([4, 3, 2].map(id));

  await expect(backups.add(id(5), thousands(3), [])).rejects.toThrow('The disk is too full for a backup');
  expect(readdirSync(backups.folder)).toEqual([`${id(4)}.tabella-backup`]);
});
