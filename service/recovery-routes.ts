/** What a party gives back to a server that was restored, and its part in the backup of a whole machine. */
import { RECOVERY_ROUTES } from '@tabella/shared/api/recovery';
import { fail } from '@tabella/shared/refusal';
import type { Api } from './api.ts';
import { sealBackup } from './backup/archive.ts';
import { readLockFile } from './backup/machine-key.ts';
import { partyMembers } from './backup/party-files.ts';
import type { ServiceSettings } from './own-folder.ts';
import type { PartyContext } from './seat.ts';
import { heldCopies, StoredBoard } from './stored-board.ts';

const PAGE = { entries: 1000, length: 2_000_000 };
const contentType = 'application/octet-stream';

export function addRecoveryRoutes(api: Api, party: PartyContext, settings: ServiceSettings): void {
  const { self, store, consents, memoryLoss } = party;
  const onOneMachine = (otherwise: string): { trustFolder: string } =>
    settings.oneMachine ?? fail('forbidden', `Only its own operator ${otherwise}, on its own machine.`);

  api.handle(RECOVERY_ROUTES.copies, () => ({ copies: heldCopies(store), setBackAt: memoryLoss.lastAt }));

  api.handle(RECOVERY_ROUTES.entries, ({ params }) => {
    const entries: string[] = [];
    let length = 0;
    for (const text of new StoredBoard(store, params.election).entriesFrom(params.from)) {
      if (entries.length > 0 && (entries.length === PAGE.entries || length + text.length > PAGE.length)) break;
      entries.push(text);
      length += text.length;
    }
    return { entries };
  });

  api.handle(RECOVERY_ROUTES.blob, ({ params }) => ({
    content: store.streamBlob(params.blob) ?? fail('not-found', `${self.name} holds no blob ${params.blob}.`),
    contentType,
  }));

  api.handle(RECOVERY_ROUTES.backup, () => {
    // Whoever could name the lock could read the party's keys, so the server has no say in it.
    const { lock } = readLockFile(onOneMachine(`backs up ${self.name}`).trustFolder);
    party.log.info('Handing a backup to the server');
    return { content: sealBackup(lock, self, partyMembers(settings.folder, store)), contentType };
  });

  api.handle(RECOVERY_ROUTES.restored, () => ({ waits: memoryLoss.unsettled !== undefined }));

  api.handle(RECOVERY_ROUTES.resume, async () => {
    onOneMachine(`lets ${self.name} go on`);
    const loss = memoryLoss.unsettled;
    if (loss) await consents.approve(loss.subject);
    return {};
  });
}
