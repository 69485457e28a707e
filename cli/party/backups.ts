/** An operator's backup, drill and restore of one party. */
import { existsSync, statSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import { systemClock } from '@tabella/shared/clock';
import { Consents } from '@tabella/shared/party/consents';
import { RollbackGuard } from '@tabella/shared/party/rollback-guard';
import type { Role } from '@tabella/shared/party/self';
import { fail } from '@tabella/shared/refusal';
import { readBackup, sealBackup, type Backup, type Header, type ArchiveMember } from '@tabella/service/backup/archive';
import { checkRole, noteDrill, ownLock, rehearseRestore } from '@tabella/service/backup/drill';
import { backupKey } from '@tabella/service/backup/lock';
import { nestedBackup, ownMembers } from '@tabella/service/backup/machine';
import {
  checkVacant,
  chunksOf,
  fillFolder,
  partyMembers,
  saveNew,
  writeMember,
} from '@tabella/service/backup/party-files';
import { openKeyFile, readPublicIdentity } from '@tabella/service/key-file';
import { stretched, type Stretched } from '@tabella/service/stretch';
import type { Report } from '../output.ts';
import { databaseUrl } from './database-url.ts';
import { withStore } from './operator.ts';
import type { FolderOptions } from './options.ts';
import { askUnseen, readPassphrase, readSecretFile } from './passphrase.ts';

export interface BackupOptions extends FolderOptions {
  readonly backupKeyFile?: string;
  readonly party?: string;
}

const serverBackups = () => import('@tabella/server/backup/server-files');

const AFTER_RESTORE = {
  server: 'Start it as before. It appends nothing until it has caught up from the other parties.',
  registrar:
    'Start it as before. No backup holds cards: those that were printed or sent still work, and the rest must be replaced.',
  other:
    'Start it as before. A guardian still decrypts with its key share. All else waits for your consent, and so does a post-quantum election: see "status".',
};

export async function readBackupFile(file: string): Promise<Backup> {
  if (!existsSync(file) || statSync(file).isDirectory()) fail('not-found', `There is no file ${resolve(file)}.`);
  return readBackup(chunksOf(file));
}

export async function secretOf({ header }: Backup, options: BackupOptions): Promise<Stretched> {
  if (header.opensWith === 'passphrase') return stretched(await readPassphrase(options));
  const { backupKeyFile: file } = options;
  return backupKey(file ? readSecretFile(file) : await askUnseen('Backup key: ', '--backup-key-file'));
}

async function openFor(role: Role, file: string, options: BackupOptions) {
  const whole = await readBackupFile(file);
  if (!options.party) checkRole(whole, role);
  const secret = await secretOf(whole, options);
  const backup = options.party ? await nestedBackup(await whole.open(secret), options.party) : whole;
  checkRole(backup, role);
  return { header: backup.header, secret, members: await backup.open(secret) };
}

function checkOutside(folder: string, file: string): void {
  const path = relative(folder, file);
  if (!/^\.\.[\\/]/.test(path) && !isAbsolute(path))
    fail('malformed', `A backup inside ${resolve(folder)} would be lost with that folder. Keep it elsewhere.`);
}

export async function backup(role: Role, file: string, options: BackupOptions): Promise<Report> {
  const { data } = options;
  const self = readPublicIdentity(data, role);
  checkOutside(data, file);
  const passphrase = stretched(await readPassphrase(options));
  await openKeyFile(data, role, passphrase);
  const lock = await ownLock(data, role, passphrase);
  const save = (members: AsyncIterable<ArchiveMember>): Promise<void> => saveNew(file, sealBackup(lock, self, members));
  if (role === 'server') await (await serverBackups()).withServerMembers(data, databaseUrl(), save);
  else await withStore(data, (store) => save(partyMembers(data, store)));
  return {
    ok: true,
    json: { file, bytes: statSync(file).size },
    text: `Wrote ${file}. Only the key file's passphrase opens it.\nCopy it off this machine, and try that copy with "tabella ${role} drill".`,
  };
}

export async function drill(role: Role, file: string, options: BackupOptions): Promise<Report> {
  const { data } = options;
  const self = readPublicIdentity(data, role);
  const { header, secret, members } = await openFor(role, file, options);
  const passphrase = header.opensWith === 'passphrase' ? secret : stretched(await readPassphrase(options));
  await rehearseRestore(data, self, ownMembers(members), () => passphrase);
  if (role !== 'server') await withStore(data, (store) => noteDrill(store, systemClock));
  return {
    ok: true,
    json: { passed: true, createdAt: header.createdAt },
    text: `The drill has passed: the backup of ${header.createdAt} opens, and holds the keys of ${self.name}.`,
  };
}

export function restoreParty(
  { role, createdAt }: Header,
  folder: string,
  members: AsyncIterable<ArchiveMember>,
): Promise<void> {
  return fillFolder(folder, async (draft) => {
    if (role === 'server') return (await serverBackups()).restoreServer(draft, databaseUrl(), members, createdAt);
    for await (const member of members) await writeMember(draft, member);
    await withStore(draft, (store) =>
      new RollbackGuard(store, new Consents(store, systemClock), systemClock).note('restored'),
    );
  });
}

export async function restore(role: Role, file: string, options: BackupOptions): Promise<Report> {
  checkVacant(options.data);
  const { header, members } = await openFor(role, file, options);
  await restoreParty(header, options.data, members);
  const { name, createdAt } = header;
  return {
    ok: true,
    json: { role, name, createdAt },
    text: `Restored ${name} as of ${createdAt}.\n${AFTER_RESTORE[role === 'server' || role === 'registrar' ? role : 'other']}`,
  };
}
