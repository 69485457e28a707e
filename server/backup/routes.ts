import { statSync } from 'node:fs';
import { BACKUP_ROUTES, type BackupCommands } from '@tabella/shared/api/backups';
import { RECOVERY_ROUTES } from '@tabella/shared/api/recovery';
import { textIn } from '@tabella/shared/text';
import type { Api } from '@tabella/service/api';
import { BACKUP_SUFFIX, chunksOf } from '@tabella/service/backup/party-files';
import type { ServerContext } from '../context.ts';
import type { BackupKeeper } from './keeper.ts';

export function addBackupRoutes(api: Api, keeper: BackupKeeper, commands: BackupCommands): void {
  api.handle(BACKUP_ROUTES.list, async () => ({ ...(await keeper.describe()), commands }));

  api.handle(BACKUP_ROUTES.plan, async ({ body }) => {
    await keeper.setSchedule(body);
    return {};
  });

  api.handle(BACKUP_ROUTES.begin, () => {
    keeper.begin();
    return {};
  });

  api.handle(BACKUP_ROUTES.download, async ({ params }) => {
    const { id, path } = await keeper.findForDownload(params.backup);
    const [contentType, filename] = ['application/octet-stream', id + BACKUP_SUFFIX];
    return { content: chunksOf(path), length: statSync(path).size, contentType, filename };
  });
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
