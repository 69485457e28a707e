/** Whether a ballot that is on the board still counts, where a later one can take its place. */
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import type { Client } from '@tabella/shared/api/client';
import { LINK_ROUTES } from '@tabella/shared/api/link';
import { readCheckpoint } from '@tabella/shared/board/checkpoint';
import { parseEntry } from '@tabella/shared/board/entries';
import { leafHash, MerkleLog } from '@tabella/shared/board/merkle';
import type { Receipt } from '@tabella/shared/board/receipt';
import { equalBytes, utf8 } from '@tabella/shared/crypto/bytes';
import type { Manifest } from '@tabella/shared/election/manifest';
import { accepted, isRefusal, refuse, type Refusal } from '@tabella/shared/refusal';
import { entriesBetween, supersededBy } from './board-reader.ts';

/** A few megabytes. */
export const MAX_ENTRIES_READ = 10_000;

export interface BallotFate {
  /** `found` until the registrar has cosigned the close, and `boxed` from then until there is a result. */
  readonly verdict: 'found' | 'boxed' | 'counted' | 'superseded';
  /** How many entries show that. Without it, the verdict is the server's word. */
  readonly read?: number;
}

async function askServer(server: Client, election: string, tracker: string): Promise<BallotFate> {
  // In this order, since a ballot that is in the box after the close stays there.
  const { result, closedAt } = await server(BOARD_ROUTES.status, { election });
  const { standing } = await server(LINK_ROUTES.standing, { election, tracker });
  return { verdict: standing === 'superseded' ? standing : result ? 'counted' : closedAt ? 'boxed' : 'found' };
}

/** No short proof shows that a later ballot is absent, so this reads the whole board, unless that is too long. */
export async function fateOf(
  server: Client,
  manifest: Manifest,
  { tracker, index, entry: ballot }: Receipt,
  mostEntries = MAX_ENTRIES_READ,
): Promise<BallotFate | Refusal> {
  const election = manifest.id;
  const notes = await server(BOARD_ROUTES.checkpoints, { election });
  const latest = readCheckpoint(manifest, notes.latest);
  if (isRefusal(latest)) return latest;
  if (latest.size > mostEntries) return askServer(server, election, tracker);

  const log = new MerkleLog();
  let close = Infinity;
  let verdict: BallotFate['verdict'] | undefined;
  for await (const text of entriesBetween(server, election, 0, latest.size)) {
    if (log.size === index && text === ballot) verdict = 'found';
    else if (verdict && verdict !== 'superseded') {
      const entry = accepted(parseEntry(text));
      if (supersededBy(entry) === tracker) verdict = 'superseded';
      if (entry.type === 'closed') [verdict, close] = ['boxed', log.size];
      if (entry.type === 'result') verdict = 'counted';
    }
    log.append(leafHash(utf8(text)));
  }
  if (!equalBytes(log.root(), latest.root))
    return refuse('invalid-proof', 'The entries that the server gave are not those that it signed.');
  if (!verdict) return refuse('invalid-proof', "Today's board lacks this ballot.");

  // The server alone could sign a board that closes just before the ballot that took this one's place.
  const isWitnessed = [notes.latest, ...notes.cosigned].some((note) => {
    const head = readCheckpoint(manifest, note);
    if (isRefusal(head) || !head.registrar) return false;
    return head.size > close && head.size <= log.size && equalBytes(log.root(head.size), head.root);
  });
  return { verdict: verdict === 'superseded' || isWitnessed ? verdict : 'found', read: latest.size };
}
