import { statSync } from 'node:fs';
import { BACKUP_ROUTES, type BackupCommands } from '@tabella/shared/api/backups';
import type { Api } from '@tabella/service/api';
import { BACKUP_SUFFIX, chunksOf } from '@tabella/service/backup/party-files';
import type { BackupScheduler } from './scheduler.ts';

export function addBackupRoutes(api: Api, scheduler: BackupScheduler, commands: BackupCommands): void {
  api.handle(BACKUP_ROUTES.list, async () => ({ ...(await scheduler.describe()), commands }));

  api.handle(BACKUP_ROUTES.plan, async ({ body }) => {
    await scheduler.setSchedule(body);
    return {};
  });

  api.handle(BACKUP_ROUTES.begin, () => {
    scheduler.begin();
    return {};
  });

  api.handle(BACKUP_ROUTES.download, async ({ params }) => {
    const { id, path } = await scheduler.findForDownload(params.backup);
    const [contentType, filename] = ['application/octet-stream', id + BACKUP_SUFFIX];
    return { content: chunksOf(path), length: statSync(path).size, contentType, filename };
  });
}
