/** Finds a ballot on the board, believing nothing that the server says without its proof. */
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import type { Client } from '@tabella/shared/api/client';
import { readCheckpoint, type Checkpoint } from '@tabella/shared/board/checkpoint';
import { verifyConsistency } from '@tabella/shared/board/merkle';
import { checkReceipt, type Receipt } from '@tabella/shared/board/receipt';
import { fromHex } from '@tabella/shared/crypto/bytes';
import type { Manifest } from '@tabella/shared/election/manifest';
import { castingTraitsOf } from '@tabella/shared/format/schemes';
import { isRefusal, refuse, type Refusal } from '@tabella/shared/refusal';
import { refusalOf } from '../refusal-of.ts';
import { fateOf, type BallotFate } from './ballot-fate.ts';

export interface KnownElection {
  readonly manifest: Manifest;
  readonly fingerprint: string;
}

/** In the order in which `checkReceipt` takes them. */
export const RECEIPT_STEPS = ['ballot', 'signature', 'cosignatures', 'inclusion'] as const;
export type ReceiptStep = (typeof RECEIPT_STEPS)[number];

export interface ReceiptCheck {
  readonly receipt: Receipt;
  /** Whenever its signatures hold, even if the proof does not. */
  readonly checkpoint?: Checkpoint;
  readonly failure?: { readonly step: ReceiptStep; readonly message: string };
}

export interface LookUp {
  readonly verdict: BallotFate['verdict'] | 'absent' | 'unproven' | 'bad-receipt' | 'rewritten';
  /** The server's answer or, for `bad-receipt` and `rewritten`, the saved receipt. */
  readonly check?: ReceiptCheck;
  /** For a saved receipt: the board's size then, and its size now or why it does not follow. */
  readonly growth?: { readonly from: number; readonly to: number | Refusal };
  /** Where a later ballot can take this one's place. */
  readonly fate?: BallotFate | Refusal;
}

function checkSteps(election: KnownElection, tracker: string, receipt: Receipt): ReceiptCheck {
  const outcome = checkReceipt(election, tracker, receipt);
  if (!isRefusal(outcome)) return { receipt, checkpoint: outcome };
  const { manifest } = election;
  const { message } = outcome;
  const checkpoint = readCheckpoint(manifest, receipt.checkpoint);
  if (!isRefusal(checkpoint)) {
    return {
      receipt,
      checkpoint,
      failure: { step: outcome.refused === 'invalid-proof' ? 'inclusion' : 'ballot', message },
    };
  }
  if (checkpoint.message !== message) return { receipt, failure: { step: 'ballot', message } };
  // A cosignature is passed over unless it is under the key that the manifest gives its party.
  const { server } = manifest.authorities;
  const serverAlone = { ...manifest, authorities: { server, registrar: server, guardians: [] } };
  const step = isRefusal(readCheckpoint(serverAlone, receipt.checkpoint)) ? 'signature' : 'cosignatures';
  return { receipt, failure: { step, message } };
}

/** The board's size today, if it begins with exactly the entries that `older` covers. */
async function grownTo(server: Client, manifest: Manifest, older: Checkpoint): Promise<number | Refusal> {
  const election = manifest.id;
  const latest = readCheckpoint(manifest, (await server(BOARD_ROUTES.checkpoints, { election })).latest);
  if (isRefusal(latest)) return latest;
  const { proof } =
    latest.size > older.size
      ? await server(BOARD_ROUTES.consistency, { election, from: older.size, to: latest.size })
      : { proof: [] };
  return verifyConsistency(
    older,
    latest,
    proof.map((node) => fromHex(node)),
  )
    ? latest.size
    : refuse('invalid-proof', `The board of ${latest.size} entries is not shown to extend the one of ${older.size}.`);
}

export async function lookUp(
  server: Client,
  election: KnownElection,
  tracker: string,
  saved?: Receipt,
): Promise<LookUp> {
  const kept = saved && checkSteps(election, tracker, saved);
  if (kept?.failure) return { verdict: 'bad-receipt', check: kept };
  const growth = kept?.checkpoint && {
    from: kept.checkpoint.size,
    to: await grownTo(server, election.manifest, kept.checkpoint),
  };
  if (isRefusal(growth?.to)) return { verdict: 'rewritten', check: kept, growth };

  const receipt = await server(BOARD_ROUTES.tracker, { election: election.manifest.id, tracker }).catch(
    (error: unknown) => {
      if (refusalOf(error).refused !== 'not-found') throw error;
    },
  );
  if (!receipt && growth) {
    const denial = refuse('conflict', 'The server now says that it has no ballot with this tracker.');
    return { verdict: 'rewritten', check: kept, growth: { ...growth, to: denial } };
  }
  if (!receipt) return { verdict: 'absent' };
  const check = checkSteps(election, tracker, receipt);
  if (check.failure) return { verdict: 'unproven', check, growth };
  if (!castingTraitsOf(election.manifest).chainsBallots) return { verdict: 'found', check, growth };
  const fate = await fateOf(server, election.manifest, receipt);
  return { verdict: isRefusal(fate) ? 'unproven' : fate.verdict, check, growth, fate };
}
