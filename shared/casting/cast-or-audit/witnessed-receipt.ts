import { parseEntry } from '../../board/entries.ts';
import { checkReceipt, type Receipt } from '../../board/receipt.ts';
import type { Election } from '../../election/election.ts';
import { auditorsOf } from '../../election/manifest.ts';
import { accepted, fail } from '../../refusal.ts';

/** Any one auditor may be the only honest one, so each must have cosigned. Gives the card whose ballot it is. */
export function checkWitnessedReceipt(election: Election, tracker: string, receipt: Receipt): { card: string } {
  const { auditors } = accepted(checkReceipt(election, tracker, receipt));
  const missing = auditorsOf(election.manifest.authorities).filter(({ id }) => !auditors.includes(id));
  if (missing.length > 0) {
    const names = missing.map(({ name }) => name).join(', ');
    fail('unavailable', `The ballot is on the server's board, but not yet under a checkpoint cosigned by ${names}.`);
  }
  const entry = accepted(parseEntry(receipt.entry));
  return entry.type === 'ballot' ? { card: entry.body.ballot.card } : fail('conflict', 'The receipt is for no ballot.');
}
