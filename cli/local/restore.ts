/** The guided restore of a whole machine: it checks the backup, says what restoring means, asks, and says what is next. */
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { fail } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { readBackup, type ArchiveMember } from '@tabella/service/backup/archive';
import { checkRole } from '@tabella/service/backup/drill';
import { absenteeOf, partyOf } from '@tabella/service/backup/machine';
import { checkVacant } from '@tabella/service/backup/party-files';
import { makeFolderDurably } from '@tabella/service/durable-file';
import { progress, UsageError, type Report } from '../output.ts';
import { readBackupFile, restoreParty, secretOf, type BackupOptions } from '../party/backups.ts';
import { claimFolder } from './data-folder.ts';

export interface RestoreOptions extends BackupOptions {
  readonly yes?: boolean;
}

const consequences = (createdAt: string): string => `
Restoring sets every party back to ${createdAt}:
  - Votes cast since then are lost, though their voters hold receipts. The public board will say so.
    Those voters can vote again, and must be told. If the closing time has passed, officials may extend it.
  - Cards issued since then stop working, and cards replaced or struck off since then work again.
  - No backup holds cards. Those that were printed or sent still work; the rest must be replaced.
If the other parties' folders have survived, restore only the server, with "tabella server restore". That loses no vote.
`;

const lacking = (ids: readonly string[]): string => `
It lacks ${ids.join(', ')}, which did not answer when it was made. Before the first start, take each from an earlier backup:
  tabella ROLE restore EARLIER-FILE --party ID --data FOLDER/ID
Otherwise each begins anew with other keys, and the elections under way must go on without it. One with return codes
can be finished by a quorum of its guardians, three of the usual four. A post-quantum one needs every guardian and auditor.
Without its registrar, a roll can no longer change, and the count needs the officials' consent.`;

const NEXT = `Next:
  1. Make sure that the old installation never runs again.
  2. Start Tabella on this folder. It makes a new backup key: keep that one too.
  3. Sign in to the dashboard with the accounts of that time, and let the guardians go on. Until then they take no votes.`;

async function confirm(): Promise<void> {
  if (!process.stdin.isTTY) throw new UsageError('There is no terminal to ask on. Give --yes.');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('Type "restore" to go on: ').catch(() => '');
  terminal.close();
  if (answer.trim().toLowerCase() !== 'restore') fail('forbidden', 'Nothing was restored.');
}

export async function restoreMachine(file: string, options: RestoreOptions): Promise<Report> {
  const { data } = options;
  const backup = await readBackupFile(file);
  const { createdAt } = backup.header;
  checkRole(backup, 'server');
  progress(`This backup was made at ${createdAt}.`);
  // The board names the lost votes by these two times.
  const now = toInstant(Date.now());
  if (now < createdAt) fail('conflict', `This machine's clock says ${now}, which is before the backup. Set it first.`);
  const secret = await secretOf(backup, options);
  const reopened = async (): Promise<AsyncIterable<ArchiveMember>> => (await readBackupFile(file)).open(secret);

  // All of it is read once before anything is written.
  const parties: string[] = [];
  const lacks: string[] = [];
  for await (const member of await backup.open(secret)) {
    parties.push(...[partyOf(member) ?? []].flat());
    lacks.push(...[absenteeOf(member) ?? []].flat());
  }
  if (parties.length === 0) fail('conflict', 'This backup holds only a server. Use "tabella server restore".');
  progress(`It is undamaged, and holds: server, ${parties.join(', ')}.`);
  if (lacks.length > 0) progress(lacking(lacks));
  // Under Compose each party's folder is there already, as a volume.
  claimFolder(data, ['server']);
  for (const name of ['server', ...parties]) checkVacant(join(data, name));
  progress(consequences(createdAt));
  if (!options.yes) await confirm();

  await restoreParty(backup.header, join(data, 'server'), await reopened());
  for await (const member of await reopened()) {
    const id = partyOf(member);
    const own = id && (await readBackup(member.content));
    if (own) await restoreParty(own.header, join(data, id), await own.open(secret));
  }
  makeFolderDurably(join(data, 'identities'));
  return {
    ok: true,
    json: { createdAt, parties: ['server', ...parties], lacks },
    text: `Restored every party into ${resolve(data)}.\n\n${NEXT}`,
  };
}
