/** What a voter's second device checks. It holds no secret, and all that it shows is bound to the fingerprint. */
import { BOARD_ROUTES } from '../../api/board.ts';
import { createClient } from '../../api/client.ts';
import { parseEntry } from '../../board/entries.ts';
import type { Backend } from '../../crypto/backend.ts';
import { contestsOfStyle } from '../../election/definition.ts';
import type { ElectionSetup } from '../../election/election.ts';
import type { Manifest } from '../../election/manifest.ts';
import { onionTracker } from '../../format/ballots.ts';
import { castingOf } from '../../format/schemes.ts';
import { accepted, fail } from '../../refusal.ts';
import { onionElectionOf, type OnionElection } from '../../tally/trip-wires/election.ts';
import { wrapBallot } from '../../tally/trip-wires/onion/ballot-onion.ts';
import { encodePlaintext, plaintextReader } from '../../tally/trip-wires/onion/plaintext.ts';
import { asCounted, fetchCard, type OpenedContest } from '../../voting/checked-card.ts';
import type { Connection } from '../../voting/log-in.ts';
import { readAudit, unpackMarks } from './audit-code.ts';
import { checkWitnessedReceipt } from './witnessed-receipt.ts';

/** The voter compares `fingerprint` and `card` with the printed card. */
export interface CheckedBallot {
  readonly manifest: Manifest;
  readonly fingerprint: string;
  readonly card: string;
  readonly tracker: string;
}

export interface AuditedBallot extends CheckedBallot {
  readonly contests: readonly OpenedContest[];
}

function auditedElectionOf(setup: ElectionSetup, backend: Backend): OnionElection {
  if (castingOf(setup.manifest) !== 'cast-or-audit') fail('conflict', 'In this election no ballot is audited.');
  return onionElectionOf(setup, backend);
}

/** Makes the onion again. Of the audit code, only the card's id leaves this device. */
export async function auditBallot(connection: Connection, electionId: string, code: string): Promise<AuditedBallot> {
  const audit = readAudit(code) ?? fail('invalid-ballot', 'This is not a whole audit code.');
  const { election, card } = await fetchCard(auditedElectionOf, connection, electionId, audit.card);
  const { manifest, fingerprint } = election;
  const contests = contestsOfStyle(manifest, card.style);
  const claimed =
    unpackMarks(contests, audit.packed) ?? fail('invalid-ballot', "The code does not fit the card's ballot.");
  const plaintext = encodePlaintext(contests, claimed);
  const onion = wrapBallot(election.kem, election.routeOf(card), card.id, audit.seed, plaintext);
  const read = plaintextReader(contests)(plaintext);
  return {
    manifest,
    fingerprint,
    card: card.id,
    tracker: onionTracker(fingerprint, card.id, onion),
    contests: asCounted(contests, read),
  };
}

/** Succeeds only if the ballot is on the board under a checkpoint that every auditor has cosigned. */
export async function lookUpBallot(
  connection: Connection,
  electionId: string,
  tracker: string,
): Promise<CheckedBallot> {
  const receipt = await createClient(connection.transport)(BOARD_ROUTES.tracker, { election: electionId, tracker });
  const entry = accepted(parseEntry(receipt.entry));
  if (entry.type !== 'ballot') fail('conflict', 'The receipt is for no ballot.');
  const { election } = await fetchCard(auditedElectionOf, connection, electionId, entry.body.ballot.card);
  const { card } = checkWitnessedReceipt(election, tracker, receipt);
  return { manifest: election.manifest, fingerprint: election.fingerprint, card, tracker };
}
