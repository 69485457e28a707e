/** The drill of a machine's backup. It runs here, so that the backup key never reaches a browser or the server. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { trustSubject } from '@tabella/shared/party/consents';
import { fail } from '@tabella/shared/refusal';
import { BackupFolder } from '@tabella/server/backup/backup-folder';
import { readBackup, type ArchiveMember } from '@tabella/service/backup/archive';
import { checkRole, rehearseRestore, unpackIdentity } from '@tabella/service/backup/drill';
import { absenteeOf, ownMembers, partyOf } from '@tabella/service/backup/machine';
import { readPublicIdentity } from '@tabella/service/key-file';
import { stretched, type Stretched } from '@tabella/service/stretch';
import { subjectsIn } from '@tabella/service/trust-folder';
import type { Report } from '../output.ts';
import { findMachineKey, type MachineOptions } from '../party/backup-key.ts';
import { readBackupFile, secretOf, type BackupOptions } from '../party/backups.ts';
import { readSecretFile } from '../party/passphrase.ts';

function passphraseBeside(folder: string): Stretched | undefined {
  const path = join(folder, 'passphrase');
  return existsSync(path) ? stretched(readSecretFile(path)) : undefined;
}

export async function drillMachine(file: string | undefined, options: MachineOptions & BackupOptions): Promise<Report> {
  const key = findMachineKey(options);
  const { serverFolder, lockFolder } = key;
  const shelf = new BackupFolder(serverFolder);
  const backup = await readBackupFile(
    file ?? shelf.pathOf(shelf.ids()[0] ?? fail('not-found', 'There is no backup yet. Try again in a minute.')),
  );
  checkRole(backup, 'server');
  const secret = await secretOf(backup, options);
  const self = readPublicIdentity(serverFolder, 'server');
  const parties = [self.name];
  const lacks: string[] = [];

  async function* drillingOthers(members: AsyncIterable<ArchiveMember>): AsyncGenerator<ArchiveMember> {
    for await (const member of members) {
      lacks.push(...[absenteeOf(member) ?? []].flat());
      if (partyOf(member)) {
        const own = await readBackup(member.content);
        const found = await unpackIdentity(serverFolder, own.header.role, await own.open(secret), passphraseBeside);
        if (!subjectsIn(lockFolder).includes(trustSubject(found.role, found.keys)))
          fail('conflict', `The backup opens, but its ${found.name} is no party of this machine.`);
        parties.push(found.name);
      }
      yield member;
    }
  }
  await rehearseRestore(serverFolder, self, ownMembers(drillingOthers(await backup.open(secret))), passphraseBeside);
  key.noteDrill(backup.header);

  const { createdAt } = backup.header;
  const passed = lacks.length === 0;
  const opens = `the backup of ${createdAt} opens, and holds the keys of ${parties.join(', ')}.`;
  return {
    ok: passed,
    json: { passed, createdAt, parties, lacks },
    text: passed
      ? `The drill has passed: ${opens}`
      : `The key is right: ${opens}\nBut it lacks ${lacks.join(', ')}. Make a new backup once every party runs.`,
  };
}
