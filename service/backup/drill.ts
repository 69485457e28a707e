/** A drill restores a backup for real, out of sight, and checks that this party's own keys come out of it. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from 'lmdb';
import type { Waiting } from '@tabella/shared/api/party';
import { DRILL_SUBJECT, type BackupLock } from '@tabella/shared/api/recovery';
import type { Clock } from '@tabella/shared/clock';
import { authorityFingerprint } from '@tabella/shared/crypto/identity';
import type { Job } from '@tabella/shared/party/jobs';
import type { PublicIdentity, Role } from '@tabella/shared/party/self';
import { coalesced } from '@tabella/shared/queues';
import { fail } from '@tabella/shared/refusal';
import { makeFolderDurably } from '../durable-file.ts';
import { keyFileCost, openKeyFile, readPublicIdentity } from '../key-file.ts';
import { LmdbStore } from '../lmdb-store.ts';
import type { Stretched } from '../stretch.ts';
import { readBackup, sealBackup, type Backup, type ArchiveMember } from './archive.ts';
import { makeLock } from './lock.ts';
import { BACKUP_SUFFIX, chunksOf, keyMembers, saveNew, scratchIn, writeMember } from './party-files.ts';

/** A passphrase that was known years ago proves little. */
const DRILL_HOLDS_MS = 30 * 24 * 3600 * 1000;

const drillsIn = (store: LmdbStore): Database<number, 'drill'> => store.table('recovery');

/** In milliseconds. */
export const lastDrill = (store: LmdbStore): number | undefined => drillsIn(store).get('drill');

export const drillHolds = (store: LmdbStore, clock: Clock): boolean =>
  clock.now() - (lastDrill(store) ?? 0) < DRILL_HOLDS_MS;

export async function noteDrill(store: LmdbStore, clock: Clock): Promise<void> {
  const drills = drillsIn(store);
  await store.write(() => drills.putSync('drill', clock.now()));
}

/** A party's own backups open with its key file's passphrase, so that its operator has one secret to keep. */
export function ownLock(folder: string, role: Role, passphrase: Stretched): Promise<BackupLock> {
  return makeLock('passphrase', passphrase, keyFileCost(folder, role));
}

type PassphraseOf = (restored: string) => Stretched | undefined;

/** Restores these members out of sight, and gives whose they are. Their key file must open with `passphrase`, if any. */
export async function unpackIdentity(
  folder: string,
  role: Role,
  members: AsyncIterable<ArchiveMember>,
  passphrase: PassphraseOf,
): Promise<PublicIdentity> {
  const scratch = scratchIn(folder);
  try {
    makeFolderDurably(scratch);
    for await (const member of members) await writeMember(scratch, member);
    const secret = passphrase(scratch);
    const { name, keys } = secret ? await openKeyFile(scratch, role, secret) : readPublicIdentity(scratch, role);
    await new LmdbStore(scratch).close();
    return { role, name, keys };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Throws unless these members hold `expected`'s key file. */
export async function rehearseRestore(
  folder: string,
  expected: PublicIdentity,
  members: AsyncIterable<ArchiveMember>,
  passphrase: PassphraseOf,
): Promise<void> {
  const found = await unpackIdentity(folder, expected.role, members, passphrase);
  if (authorityFingerprint(found.keys) !== authorityFingerprint(expected.keys))
    fail('conflict', `The backup opens, but holds other keys than ${expected.name} has now. Make a new one.`);
}

export function checkRole({ header }: Backup, role: Role): void {
  if (header.role !== role)
    fail('conflict', `This is a backup of the ${header.role} "${header.name}", and of no ${role}.`);
}

interface Drilled {
  readonly folder: string;
  readonly self: PublicIdentity;
  readonly store: LmdbStore;
  readonly clock: Clock;
  readonly passphrase: Stretched;
}

/** Where nobody stands by a party, it keeps a backup of its key file beside that file, and drills with it. */
async function drillAlone({ folder, self, store, clock, passphrase }: Drilled): Promise<void> {
  const path = join(folder, `key${BACKUP_SUFFIX}`);
  const lock = await ownLock(folder, self.role, passphrase);
  rmSync(path, { force: true });
  await saveNew(path, sealBackup(lock, self, keyMembers(folder)));
  const backup = await readBackup(chunksOf(path));
  await rehearseRestore(folder, self, await backup.open(passphrase), () => passphrase);
  await noteDrill(store, clock);
}

/** Gives what is left to do before this party may say that its backup opens. */
export function drillJob(party: Drilled, oneMachine: boolean): () => Job | undefined {
  const run = coalesced(async () => (drillHolds(party.store, party.clock) ? undefined : drillAlone(party)));
  const needs: Waiting = {
    subject: DRILL_SUBJECT,
    message: 'Make a backup, and prove with a drill that it opens. If this key were lost, so would be the count.',
  };
  return () =>
    drillHolds(party.store, party.clock) ? undefined : { name: 'drill', needs: oneMachine ? undefined : needs, run };
}
