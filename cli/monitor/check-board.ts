/** Whether a board has only grown, and whether it is the one that its witness has. */
import { backend } from '@tabella/native/backend';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import type { Client } from '@tabella/shared/api/client';
import type { ResponseOf } from '@tabella/shared/api/route';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { readCheckpoint } from '@tabella/shared/board/checkpoint';
import { parseEntry } from '@tabella/shared/board/entries';
import { leafHash, verifyConsistency, type TreeHead } from '@tabella/shared/board/merkle';
import { sleep, systemClock, type Clock } from '@tabella/shared/clock';
import { fromHex, utf8 } from '@tabella/shared/crypto/bytes';
import { fingerprintOf } from '@tabella/shared/election/election';
import type { Manifest } from '@tabella/shared/election/manifest';
import { castingTraitsOf } from '@tabella/shared/format/schemes';
import { startBoard } from '@tabella/shared/protocol/board';
import { accepted, fail, isRefusal } from '@tabella/shared/refusal';
import { findingOf, type MonitorFinding } from './finding.ts';

export interface SeenBoard {
  readonly manifest: Manifest;
  /** Of that manifest and the keys that the server shows, so a card that bears it vouches for the pinned release. */
  readonly fingerprint: string | null;
  readonly size: number;
  readonly checkpoint: string;
  /** How many entries the registrar has cosigned, where it is the witness. */
  readonly witnessed: number | null;
  /** The server's word. */
  readonly restorations: ElectionStatus['restorations'];
  readonly findings: MonitorFinding[];
}

export const describeRestoration = ({ backupAt, at }: SeenBoard['restorations'][number]): string =>
  `The server says that it was restored at ${at} from a backup of ${backupAt}, and lost the ballots cast in between.`;

/** The registrar is a moment behind a board that is growing. */
const COSIGNATURE_WAIT = { tries: 10, pauseMs: 500 };

function witnessedIn(manifest: Manifest, notes: readonly string[]): number {
  const checkpoints = notes.map((note) => readCheckpoint(manifest, note));
  return Math.max(0, ...checkpoints.map((each) => (!isRefusal(each) && each.registrar ? each.size : 0)));
}

type Checkpoints = ResponseOf<typeof BOARD_ROUTES.checkpoints>;

/** Asks again until the registrar has cosigned all that the first answer showed, or has had time to. */
async function awaitWitness(
  manifest: Manifest,
  first: Checkpoints,
  askAgain: () => Promise<Checkpoints>,
): Promise<{ last: Checkpoints; shown: number; witnessed: number }> {
  const shown = accepted(readCheckpoint(manifest, first.latest)).size;
  for (let [last, tries] = [first, 0]; ; [last, tries] = [await askAgain(), tries + 1]) {
    const witnessed = witnessedIn(manifest, last.cosigned);
    if (witnessed >= shown || tries === COSIGNATURE_WAIT.tries) return { last, shown, witnessed };
  }
}

/** `known` are checkpoints from before. A board that breaks its own form is thrown as a refusal. */
export async function checkBoard(
  call: Client,
  election: string,
  known: readonly string[],
  clock: Clock = systemClock,
): Promise<SeenBoard> {
  const { entries } = await call(BOARD_ROUTES.entries, { election, from: 0, limit: 1 });
  const [first = ''] = entries;
  const { manifest } = accepted(startBoard(accepted(parseEntry(first)), backend));
  if (manifest.id !== election) fail('conflict', `The server sent the manifest of ${manifest.id}.`);
  const { keys, restorations } = await call(BOARD_ROUTES.status, { election });
  const ask = (): Promise<Checkpoints> => call(BOARD_ROUTES.checkpoints, { election });
  const atFirst = await ask();
  const witness =
    keys && castingTraitsOf(manifest).registrarIsWitness
      ? await awaitWitness(manifest, atFirst, () => sleep(clock, COSIGNATURE_WAIT.pauseMs).then(ask))
      : undefined;
  const { latest, cosigned } = witness?.last ?? atFirst;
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
  for (const note of new Set([...known, atFirst.latest, ...cosigned])) {
    const found = await compare(note).catch((error: unknown) => findingOf(error, election));
    if (found) findings.push(found);
  }
  if (witness && witness.witnessed < witness.shown) {
    const message = `The registrar has cosigned ${witness.witnessed} of the board's ${witness.shown} entries. It is away, or it follows another board.`;
    findings.push({ check: 'witness', election, message });
  }
  const witnessed = witness?.witnessed ?? null;
  const fingerprint = keys && fingerprintOf({ manifest, ...keys });
  return { manifest, fingerprint, size: head.size, checkpoint: latest, witnessed, restorations, findings };
}
