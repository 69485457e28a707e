import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { BACKUP_ROUTES } from '@tabella/shared/api/backups';
import { RECOVERY_ROUTES } from '@tabella/shared/api/recovery';
import { textIn } from '@tabella/shared/election/text';
import { fail } from '@tabella/shared/refusal';
import type { Api } from '@tabella/service/api';
import { readBackup, type Member } from '@tabella/service/backup/archive';
import { rehearseRestore } from '@tabella/service/backup/drill';
import { backupKey, makeLock } from '@tabella/service/backup/lock';
import { ownMembers, partyOf } from '@tabella/service/backup/machine';
import { BACKUP_SUFFIX, chunksOf } from '@tabella/service/backup/party-files';
import { freshCost, stretched, type Stretched } from '@tabella/service/stretch';
import type { ServerContext } from '../context.ts';
import type { BackupKeeper } from './keeper.ts';

function passphraseBeside(folder: string): Stretched | undefined {
  const path = join(folder, 'passphrase');
  return existsSync(path) ? stretched(readFileSync(path, 'utf8').trim()) : undefined;
}

/** Gives the names of the parties that could be restored from it. */
async function drill({ self, links, oneMachine }: ServerContext, folder: string, path: string, key: Stretched) {
  const drilled = new Map<string, string>();
  async function* drillingOthers(members: AsyncIterable<Member>): AsyncGenerator<Member> {
    for await (const member of members) {
      const party = links.all.find(({ id }) => id === partyOf(member));
      if (party) {
        const own = await readBackup(member.content);
        const expected = { ...(await party.link.identify()), role: own.header.role };
        await rehearseRestore(folder, expected, await own.open(key), passphraseBeside);
        drilled.set(party.id, expected.name);
      }
      yield member;
    }
  }
  const members = await (await readBackup(chunksOf(path))).open(key);
  await rehearseRestore(folder, self, ownMembers(drillingOthers(members)), passphraseBeside);
  const missing = oneMachine && links.all.find(({ id }) => !drilled.has(id));
  return missing
    ? fail('conflict', `The backup lacks ${missing.id}. Make a new one.`)
    : [self.name, ...drilled.values()];
}

export function addBackupRoutes(api: Api, context: ServerContext, keeper: BackupKeeper): void {
  api.handle(BACKUP_ROUTES.list, () => keeper.describe());

  api.handle(BACKUP_ROUTES.plan, async ({ body: { backupKey: key, ...schedule } }) => {
    const lock = key === undefined ? undefined : await makeLock('backup-key', backupKey(key), freshCost());
    await keeper.setPlan(schedule, lock);
    return {};
  });

  api.handle(BACKUP_ROUTES.begin, async () => {
    await keeper.begin();
    return {};
  });

  api.handle(BACKUP_ROUTES.download, ({ params }) => {
    const { id, path } = keeper.find(params.backup);
    const [contentType, filename] = ['application/octet-stream', id + BACKUP_SUFFIX];
    return { content: chunksOf(path), length: statSync(path).size, contentType, filename };
  });

  api.handle(BACKUP_ROUTES.drill, async ({ params, body }) => ({
    parties: await drill(context, keeper.serverFolder, keeper.find(params.backup).path, backupKey(body.backupKey)),
  }));
}

export function addRestoreRoutes(api: Api, { elections, links, db }: ServerContext): void {
  async function restoredParties() {
    const asked = links.all.map(async ({ link }) => {
      const answer = await link
        .identify()
        .then(() => link.call(RECOVERY_ROUTES.restored, {}))
        .catch(() => undefined);
      return answer?.waits ? [link] : [];
    });
    return (await Promise.all(asked)).flat();
  }

  api.handle(BACKUP_ROUTES.afterRestore, async () => {
    const boards = [];
    for (const { election } of await db.selectFrom('restored_boards').select('election').execute()) {
      const { board, catchingUp } = await elections.get(election);
      const { title, languages } = board.state.manifest;
      if (catchingUp.standing) boards.push({ election, title: textIn(title, 'en', languages), ...catchingUp.standing });
    }
    return { boards, parties: (await restoredParties()).flatMap(({ known }) => known?.name ?? []) };
  });

  api.handle(BACKUP_ROUTES.resume, async () => {
    for (const link of await restoredParties()) await link.call(RECOVERY_ROUTES.resume, {}, {});
    return {};
  });

  api.handle(BACKUP_ROUTES.goOnWithout, async ({ params }) => {
    await (await elections.get(params.election)).catchingUp.giveUp();
    return {};
  });
}
