import { BOARD_ROUTES, MAX_ENTRIES_PER_PAGE } from '@tabella/shared/api/board';
import type { Client } from '@tabella/shared/api/client';
import { parseEntry, type Consent, type Entry, type EntryType, type Revocation } from '@tabella/shared/board/entries';
import { trackerOf } from '@tabella/shared/format/ballots';
import { accepted, fail } from '@tabella/shared/refusal';
import type { RecordSource } from '@tabella/shared/verify/record';
import { refusalOf } from '../refusal-of.ts';

/** The entries from `from` up to, but not including, `to`. */
export async function* entriesBetween(
  server: Client,
  election: string,
  from: number,
  to: number,
): AsyncGenerator<string> {
  for (let next = from; next < to;) {
    const limit = Math.min(to - next, MAX_ENTRIES_PER_PAGE);
    const { entries } = await server(BOARD_ROUTES.entries, { election, from: next, limit });
    if (entries.length === 0) fail('not-found', `The server does not give entry ${next}.`);
    yield* entries.slice(0, limit);
    next += entries.length;
  }
}

export function supersededBy(entry: Entry): string | undefined {
  return entry.type === 'ballot' && 'lock' in entry.body ? (entry.body.ballot.previous ?? undefined) : undefined;
}

export interface ListedEntry {
  readonly index: number;
  readonly type: EntryType;
  readonly author?: string;
  readonly tracker?: string;
  /** The tracker of the ballot whose place this one takes. */
  readonly supersedes?: string | undefined;
  /** The list that is mixed or decrypted, from 0. */
  readonly list?: number;
  /** The guardian that it is about. */
  readonly subject?: string;
  readonly time?: string;
  readonly backupAt?: string;
  readonly consent?: Consent['subject'];
  /** The reason for each revocation, where the entry gives them. */
  readonly reasons?: readonly Revocation['reason'][];
}

export async function listEntries(
  server: Client,
  election: { id: string; fingerprint: string | null },
  from: number,
  to: number,
): Promise<ListedEntry[]> {
  const listed: ListedEntry[] = [];
  for await (const text of entriesBetween(server, election.id, from, to)) {
    const entry = accepted(parseEntry(text));
    const basics = { index: from + listed.length, type: entry.type };
    if (entry.type === 'ballot') {
      listed.push({
        ...basics,
        tracker: election.fingerprint ? trackerOf(election.fingerprint, entry.body.ballot) : undefined,
        supersedes: supersededBy(entry),
      });
      continue;
    }
    const { author, body } = entry;
    listed.push({
      ...basics,
      author,
      ...(entry.type === 'restored' && { backupAt: entry.body.backupAt }),
      ...(entry.type === 'consent' && { consent: entry.body.subject }),
      ...(entry.type === 'cards' &&
        entry.version !== 1 && { reasons: entry.body.revocations.map(({ reason }) => reason) }),
      list: 'list' in body ? body.list : undefined,
      subject:
        'accused' in body
          ? body.accused
          : 'guardian' in body
            ? body.guardian
            : 'party' in body
              ? body.party
              : undefined,
      time:
        'at' in body ? body.at : 'createdAt' in body ? body.createdAt : 'closesAt' in body ? body.closesAt : undefined,
    });
  }
  return listed;
}

/** The board as one checkpoint covers it, though it may grow meanwhile. The verifier reads the entries twice. */
export async function pinnedRecord(server: Client, election: string): Promise<RecordSource> {
  const { latest } = await server(BOARD_ROUTES.checkpoints, { election });
  // Only says how much to fetch. The verifier checks the signature over it.
  const size = Number(latest.split('\n')[1]);
  const kept: string[] = [];
  for await (const entry of entriesBetween(server, election, 0, size)) kept.push(entry);
  return {
    checkpoint: async () => latest,
    async *entries() {
      yield* kept;
    },
    blob: (blob) =>
      server(BOARD_ROUTES.blob, { election, blob }).catch((error: unknown) => {
        if (refusalOf(error).refused !== 'not-found') throw error;
        return undefined;
      }),
  };
}
