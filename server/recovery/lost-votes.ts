/** Whether a restore may have lost votes, which the board must then say. */
import { phaseOf } from '@tabella/shared/board/state';
import type { Clock } from '@tabella/shared/clock';
import { runsOf, type Manifest, type Party } from '@tabella/shared/election/manifest';
import { toInstant } from '@tabella/shared/schema';
import type { Board } from '../board/board.ts';
import { castingSchemeOf } from '../casting/schemes.ts';
import type { Db } from '../database/schema.ts';

export function mayHaveLostVotes(manifest: Manifest, forgot: (party: Party) => boolean): boolean {
  const { parties, needed } = castingSchemeOf(manifest).witnesses(manifest);
  return parties.filter(forgot).length >= needed;
}

/**
 * For a board that has taken back all it can, and takes no other entry yet. The board itself shows whether the entry
 * is there, so a crash or another replica never makes a second. `forgotSince` says whether a party was set back too.
 */
export async function markLostVotes(
  board: Board,
  { db, clock }: { db: Db; clock: Clock },
  forgotSince: (party: Party, instant: string) => boolean,
): Promise<void> {
  const restore = await db.selectFrom('last_restore').selectAll().executeTakeFirst();
  if (!restore) return;
  const { backup_at: backupAt, restored_at: restoredAt } = restore;
  const { state } = board;
  const { manifest } = state;
  const witnessesAreHere = castingSchemeOf(manifest)
    .witnesses(manifest)
    .parties.every(({ id }) => runsOf(manifest, id) === 'with-server');
  if (manifest.version === 1 || !witnessesAreHere || manifest.createdAt > restoredAt) return;
  if (state.closed || phaseOf(state) === 'stopped') return;
  if (state.restorations.some((mark) => mark.backupAt === backupAt && mark.at >= restoredAt)) return;
  if (!mayHaveLostVotes(manifest, (party) => forgotSince(party, backupAt))) return;

  const at = toInstant(Math.max(clock.now(), Date.parse(restoredAt)));
  await board.adopt(board.log.size, [board.sign({ type: 'restored', body: { backupAt, at } })]);
}
