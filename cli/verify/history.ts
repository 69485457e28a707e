/** Checks a record against what its server signed before. Only two signed statements that disagree name the server. */
import { backend } from '@tabella/native/backend';
import { readCheckpoint } from '@tabella/shared/board/checkpoint';
import { parseEntry } from '@tabella/shared/board/entries';
import { leafHash, MerkleLog, verifyInclusion } from '@tabella/shared/board/merkle';
import { equalBytes, fromHex, utf8 } from '@tabella/shared/crypto/bytes';
import type { Manifest } from '@tabella/shared/election/manifest';
import { startBoard } from '@tabella/shared/protocol/board';
import { isRefusal, RefusedError } from '@tabella/shared/refusal';
import type { RecordSource } from '@tabella/shared/verify/record';
import { VerificationFailed } from '@tabella/shared/verify/report';
import { verifyLog } from '@tabella/shared/verify/verify-board';
import type { Held } from './held.ts';

export interface HistoryFailure {
  readonly check: 'history';
  readonly party: 'server' | null;
  readonly message: string;
}

interface SignedLog {
  readonly manifest: Manifest;
  readonly log: MerkleLog;
  /** The index of `closed`. */
  readonly closedAt: number | undefined;
}

function isClose(text: string): boolean {
  const entry = text.includes('"type":"closed"') ? parseEntry(text) : undefined;
  return entry !== undefined && !isRefusal(entry) && entry.type === 'closed';
}

async function signedLogOf(source: RecordSource): Promise<SignedLog> {
  const { state, signed } = await verifyLog(source, (entry) => startBoard(entry, backend));
  const log = new MerkleLog();
  let closedAt: number | undefined;
  for await (const text of signed.entries()) {
    if (isClose(text)) closedAt ??= log.size;
    log.append(leafHash(utf8(text)));
  }
  return { manifest: state.manifest, log, closedAt };
}

function contradiction({ manifest, log, closedAt }: SignedLog, held: Held): Omit<HistoryFailure, 'check'> | undefined {
  const checkpoint = readCheckpoint(manifest, held.checkpoint);
  if (isRefusal(checkpoint)) return { party: null, message: checkpoint.message };
  const { receipt } = held;
  if (receipt) {
    const leaf = leafHash(utf8(receipt.entry));
    if (!verifyInclusion(leaf, receipt.index, checkpoint, receipt.proof.map(fromHex)))
      return { party: null, message: "The receipt's proof does not lead to its checkpoint." };
    const entry = parseEntry(receipt.entry);
    if (isRefusal(entry) || entry.type !== 'ballot') return { party: null, message: 'The receipt holds no ballot.' };
    // Its checkpoint may be longer than the record, but no board has a ballot after its close.
    if (closedAt !== undefined && (receipt.index > closedAt || !equalBytes(log.leaf(receipt.index) ?? leaf, leaf))) {
      const message = `The server signed that entry ${receipt.index} is the ballot of card ${entry.body.ballot.card}, and then closed a board in which it is not.`;
      return { party: 'server', message };
    }
  }
  if (checkpoint.size > log.size) {
    const message = `It covers ${checkpoint.size} entries, and the record has only ${log.size}. Get a newer record.`;
    return { party: null, message };
  }
  return equalBytes(checkpoint.root, log.root(checkpoint.size))
    ? undefined
    : { party: 'server', message: `The server signed two boards whose first ${checkpoint.size} entries differ.` };
}

/** `held` is by the name of its file. */
export async function compareHistory(source: RecordSource, held: ReadonlyMap<string, Held>): Promise<HistoryFailure[]> {
  const signed = await signedLogOf(source).catch((error: unknown) => {
    if (!(error instanceof VerificationFailed || error instanceof RefusedError)) throw error;
    return undefined;
  });
  return [...held].flatMap(([file, each]): HistoryFailure[] => {
    const found = signed
      ? contradiction(signed, each)
      : { party: null, message: 'There is no signed board to compare.' };
    return found ? [{ check: 'history', party: found.party, message: `${file}: ${found.message}` }] : [];
  });
}
