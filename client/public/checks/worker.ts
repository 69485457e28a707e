/** Signatures and proofs are checked here, away from the page's main thread. */
import { expose } from 'comlink';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { readCheckpoint } from '@tabella/shared/board/checkpoint';
import type { Receipt } from '@tabella/shared/board/receipt';
import { portableBackend } from '@tabella/shared/crypto/backend';
import { systemRandom } from '@tabella/shared/crypto/random';
import type { Manifest } from '@tabella/shared/election/manifest';
import { inlineRunner } from '@tabella/shared/protocol/tasks';
import { verifyRecord } from '@tabella/shared/protocol/verify';
import type { Refusal } from '@tabella/shared/refusal';
import type { Progress } from '@tabella/shared/verify/report';
import { refusalOf } from '../refusal-of.ts';
import { server } from '../server.ts';
import { listEntries, pinnedRecord } from './board-reader.ts';
import { lookUp, type KnownElection } from './tracker.ts';

async function latestCheckpoint(manifest: Manifest) {
  const { latest } = await server(BOARD_ROUTES.checkpoints, { election: manifest.id });
  return { note: latest, checkpoint: readCheckpoint(manifest, latest) };
}

async function verify(election: string, onProgress: (progress: Progress) => void) {
  // The verifier takes any failure to read for a damaged record, and a lost connection is no such thing.
  let lost: unknown;
  const source = await pinnedRecord(server, election);
  const blob: typeof source.blob = (name) =>
    source.blob(name).catch((error: unknown) => {
      lost = error;
      throw error;
    });
  const runner = inlineRunner({ backend: portableBackend, random: systemRandom });
  const { report, passed } = await verifyRecord({ ...source, blob }, { backend: portableBackend, runner, onProgress });
  if (lost) throw lost;
  return { report, passed };
}

/** An error loses its class between threads, so it crosses as a refusal. */
const settled = <Value>(work: Promise<Value>): Promise<Value | Refusal> => work.catch(refusalOf);

const checks = {
  lookUp: (election: KnownElection, tracker: string, saved?: Receipt) =>
    settled(lookUp(server, election, tracker, saved)),
  listEntries: (election: { id: string; fingerprint: string | null }, from: number, to: number) =>
    settled(listEntries(server, election, from, to)),
  latestCheckpoint: (manifest: Manifest) => settled(latestCheckpoint(manifest)),
  verify: (election: string, onProgress: (progress: Progress) => void) => settled(verify(election, onProgress)),
};
export type Checks = typeof checks;

expose(checks);
