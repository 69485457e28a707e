/** Whether a restore may have lost votes, which the board must then say. */
import { signEntry } from '@tabella/shared/board/entries';
import { phaseOf, scopeOf } from '@tabella/shared/board/state';
import { systemRandom } from '@tabella/shared/crypto/random';
import { auditorsOf, guardiansOf, type Manifest, type Party } from '@tabella/shared/election/manifest';
import { toInstant } from '@tabella/shared/schema';
import type { Board } from '../board/board.ts';
import type { Services } from '../context.ts';

/** A vote that has its receipt is held by a quorum of guardians, or with onions by every auditor. */
export function mayHaveLostVotes({ authorities, quorum }: Manifest, forgot: (party: Party) => boolean): boolean {
  const auditors = auditorsOf(authorities);
  return auditors.length > 0 ? auditors.every(forgot) : guardiansOf(authorities).filter(forgot).length >= quorum;
}

/**
 * For a board that has taken back all it can, and takes no other entry yet. The board itself shows whether the entry
 * is there, so a crash or another replica never makes a second. `forgotSince` says whether a party was set back too.
 */
export async function markLostVotes(
  board: Board,
  { db, self }: Pick<Services, 'db' | 'self'>,
  forgotSince: (party: Party, instant: string) => boolean,
): Promise<void> {
  const restore = await db.selectFrom('last_restore').selectAll().executeTakeFirst();
  if (!restore) return;
  const { backup_at: backupAt, restored_at: restoredAt } = restore;
  const { state } = board;
  const { manifest } = state;
  if (manifest.version === 1 || !manifest.oneMachine || manifest.createdAt > restoredAt) return;
  if (state.closed || phaseOf(state) === 'stopped') return;
  if (state.restorations.some((mark) => mark.backupAt === backupAt && mark.at >= restoredAt)) return;
  if (!mayHaveLostVotes(manifest, (party) => forgotSince(party, backupAt))) return;

  const at = toInstant(Math.max(Date.now(), Date.parse(restoredAt)));
  const author = { id: 'server', identity: self.identity };
  const text = signEntry(scopeOf(state), author, { type: 'restored', body: { backupAt, at } }, systemRandom);
  await board.adopt(board.log.size, [text]);
}
