import type { Role } from '@tabella/shared/party/self';
import { heldCopies } from '@tabella/shared/party/stored-board';
import { fail } from '@tabella/shared/refusal';
import { readPublicIdentity } from '@tabella/service/key-file';
import { LmdbStore } from '@tabella/service/lmdb-store';
import type { Report } from '../output.ts';
import type { FolderOptions } from './options.ts';

/** The server's signature on the board as a party holds it: evidence, if the server ever publishes another. */
export async function lastCheckpoint(folder: string, election: string): Promise<string> {
  const store = new LmdbStore(folder);
  try {
    const checkpoint = heldCopies(store).find((copy) => copy.election === election)?.checkpoint;
    return checkpoint ?? fail('not-found', `This party holds no board of the election "${election}".`);
  } finally {
    await store.close();
  }
}

export async function checkpointCommand(role: Role, election: string, { data }: FolderOptions): Promise<Report> {
  // Opening a store would make one in a mistyped folder.
  readPublicIdentity(data, role);
  const checkpoint = await lastCheckpoint(data, election);
  return { ok: true, json: { checkpoint }, text: checkpoint.trimEnd() };
}
