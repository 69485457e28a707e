/** What a voter's devices take for a ballot that is cast. */
import type { Client } from '../../api/client.ts';
import { LINK_ROUTES } from '../../api/link.ts';
import { parseEntry } from '../../board/entries.ts';
import { checkReceipt, type Receipt } from '../../board/receipt.ts';
import type { Backend } from '../../crypto/backend.ts';
import type { Election, ElectionSetup } from '../../election/election.ts';
import type { LockedBallot } from '../../format/ballots.ts';
import { castingOf } from '../../format/schemes.ts';
import { accepted, fail, RefusedError } from '../../refusal.ts';
import { elGamalElectionOf, type ElGamalElection } from '../../tally/shuffle/election.ts';

/** Else a server could lead a voter with return codes past them. */
export function linkElectionOf(setup: ElectionSetup, backend: Backend): ElGamalElection {
  if (castingOf(setup.manifest) !== 'link') fail('invalid-card', 'This election is not by link.');
  return elGamalElectionOf(setup, backend);
}

/** The server alone could sign a board that nobody else ever sees, so a receipt needs the registrar's cosignature. */
export function ballotOfReceipt(election: Election, tracker: string, receipt: Receipt): LockedBallot {
  if (!accepted(checkReceipt(election, tracker, receipt)).registrar)
    fail('unavailable', "The ballot is on the server's board, but the registrar has not cosigned that yet.");
  const entry = accepted(parseEntry(receipt.entry));
  return entry.type === 'ballot' && 'lock' in entry.body
    ? entry.body
    : fail('conflict', 'The receipt is for no ballot by link.');
}

/** Of the voter who has or had this card. It is not checked yet. */
export async function latestReceipt(call: Client, election: string, card: string): Promise<Receipt | undefined> {
  try {
    return (await call(LINK_ROUTES.latest, { election, card })).receipt;
  } catch (error) {
    if (error instanceof RefusedError && error.refusal.refused === 'not-found') return undefined;
    throw error;
  }
}
