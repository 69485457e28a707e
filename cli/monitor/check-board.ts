/** Whether a board has only grown. */
import { backend } from '@tabella/native/backend';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import type { Client } from '@tabella/shared/api/client';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { readCheckpoint } from '@tabella/shared/board/checkpoint';
import { parseEntry } from '@tabella/shared/board/entries';
import { leafHash, verifyConsistency, type TreeHead } from '@tabella/shared/board/merkle';
import { fromHex, utf8 } from '@tabella/shared/crypto/bytes';
import { fingerprintOf } from '@tabella/shared/election/election';
import type { Manifest } from '@tabella/shared/election/manifest';
import { startBoard } from '@tabella/shared/protocol/board';
import { accepted, fail, isRefusal } from '@tabella/shared/refusal';
import { findingOf, type MonitorFinding } from './finding.ts';

export interface SeenBoard {
  readonly manifest: Manifest;
  /** Of that manifest and the keys that the server shows, so a card that bears it vouches for the pinned release. */
  readonly fingerprint: string | null;
  readonly size: number;
  readonly checkpoint: string;
  /** The server's word. */
  readonly restorations: ElectionStatus['restorations'];
  readonly findings: MonitorFinding[];
}

export const describeRestoration = ({ backupAt, at }: SeenBoard['restorations'][number]): string =>
  `The server says that it was restored at ${at} from a backup of ${backupAt}, and lost the ballots cast in between.`;

/** `known` are checkpoints from before. A board that breaks its own form is thrown as a refusal. */
export async function checkBoard(call: Client, election: string, known: readonly string[]): Promise<SeenBoard> {
  const { entries } = await call(BOARD_ROUTES.entries, { election, from: 0, limit: 1 });
  const [first = ''] = entries;
  const { manifest } = accepted(startBoard(accepted(parseEntry(first)), backend));
  if (manifest.id !== election) fail('conflict', `The server sent the manifest of ${manifest.id}.`);
  const { keys, restorations } = await call(BOARD_ROUTES.status, { election });
  const { latest, cosigned } = await call(BOARD_ROUTES.checkpoints, { election });
  const head = accepted(readCheckpoint(manifest, latest));

  // Any server can claim a restore, so that explains a finding and never excuses it.
  const claimed = restorations.slice(-1).map(describeRestoration);
  const explained = (message: string): string => [message, ...claimed].join(' ');

  async function isExtended(older: TreeHead): Promise<boolean> {
    if (older.size === 0) return true;
    const sizes = { election, from: older.size, to: head.size };
    const { proof } = older.size === head.size ? { proof: [] } : await call(BOARD_ROUTES.consistency, sizes);
    return verifyConsistency(older, head, proof.map(fromHex));
  }

  async function compare(note: string): Promise<MonitorFinding | undefined> {
    const older = readCheckpoint(manifest, note);
    if (isRefusal(older))
      return { check: 'manifest', election, message: `A checkpoint does not fit the manifest. ${older.message}` };
    if (older.size > head.size)
      return {
        check: 'behind',
        election,
        message: explained(`The board had ${older.size} entries, and now has ${head.size}.`),
      };
    if (await isExtended(older)) return undefined;
    const message = `The board has forked: its ${head.size} entries do not extend the ${older.size} that the server also signed.`;
    return { check: 'fork', election, message: explained(message), evidence: [note, latest] };
  }

  if (head.size === 0 || !(await isExtended({ size: 1, root: leafHash(utf8(first)) })))
    fail('conflict', 'The manifest that the server shows is not the first entry of its board.');
  const findings: MonitorFinding[] = [];
  for (const note of new Set([...known, ...cosigned])) {
    const found = await compare(note).catch((error: unknown) => findingOf(error, election));
    if (found) findings.push(found);
  }
  const fingerprint = keys && fingerprintOf({ manifest, ...keys });
  return { manifest, fingerprint, size: head.size, checkpoint: latest, restorations, findings };
}
