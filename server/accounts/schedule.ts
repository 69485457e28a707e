/** One official writes `opensAt`. So that it opens nothing that only one has seen, it waits for two to approve. */
import type { BoardState } from '@tabella/shared/board/state';
import { toInstant } from '@tabella/shared/schema';
import { accountTablesOf, type Db } from '../database/schema.ts';
import type { AccountDb } from './account-store.ts';

export async function noteApproval(db: AccountDb, election: string): Promise<void> {
  await db
    .insertInto('approved_elections')
    .values({ election })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Past its closing time an election is let through, since it then closes at once with an empty box. */
export async function scheduleAwaitsApproval(db: Db, { manifest, openedAt, closesAt }: BoardState): Promise<boolean> {
  if (manifest.version === 1 || !manifest.twoOfficials || !manifest.opensAt) return false;
  if (openedAt || toInstant(Date.now()) >= closesAt) return false;
  const approval = accountTablesOf(db).selectFrom('approved_elections').where('election', '=', manifest.id);
  return !(await approval.select('election').executeTakeFirst());
}
