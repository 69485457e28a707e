/** What a voter's second device checks of a ballot that is cast. Of the code, only the card's id leaves the device. */
import { BOARD_ROUTES } from '../../api/board.ts';
import { createClient } from '../../api/client.ts';
import type { Receipt } from '../../board/receipt.ts';
import { contestsOfStyle } from '../../election/definition.ts';
import type { Manifest } from '../../election/manifest.ts';
import { fail, isRefusal } from '../../refusal.ts';
import { asCounted, fetchCard, type OpenedContest } from '../../voting/checked-card.ts';
import type { Connection } from '../../voting/log-in.ts';
import { openBallot } from './ballot.ts';
import { checkLockedBallots } from './ballot-checks.ts';
import { ballotOfReceipt, latestReceipt, linkElectionOf } from './cast-ballots.ts';
import { readCheckCode } from './check-code.ts';

/** A cheating device could offer someone else's code, so the voter compares `card` and `tracker` with the notice. */
export type CheckedLinkBallot = {
  readonly manifest: Manifest;
  readonly fingerprint: string;
  readonly card: string;
  /** Of the ballot that the code opens. */
  readonly tracker: string;
} & ({ readonly standing: 'latest'; readonly contests: readonly OpenedContest[] } | { readonly standing: 'replaced' });

/**
 * It starts from the voter's latest ballot, or a device could cast an honest ballot to be checked, and then another.
 * From there it follows the chain back, to tell a ballot that was replaced from a code that fits none.
 */
export async function checkBallot(
  connection: Connection,
  electionId: string,
  code: string,
): Promise<CheckedLinkBallot> {
  const { card: id, seed } = readCheckCode(code) ?? fail('malformed', 'This is not the whole code of a ballot.');
  const { election, card } = await fetchCard(linkElectionOf, connection, electionId, id);
  const { manifest, fingerprint } = election;
  const call = createClient(connection.transport);
  const latest = (await latestReceipt(call, electionId, id)) ?? fail('not-found', 'This card has cast no ballot.');

  for (let tracker: string | null = latest.tracker; tracker !== null;) {
    const isLatest: boolean = tracker === latest.tracker;
    const receipt: Receipt = isLatest ? latest : await call(BOARD_ROUTES.tracker, { election: electionId, tracker });
    const locked = ballotOfReceipt(election, tracker, receipt);
    const marks = openBallot(election, card, locked.ballot, seed);
    if (!isRefusal(marks)) {
      const [fault] = checkLockedBallots(election, [{ card, ...locked }], connection.random);
      if (fault) fail('invalid-ballot', fault.message);
      const found = { manifest, fingerprint, card: id, tracker };
      return isLatest
        ? { ...found, standing: 'latest', contests: asCounted(contestsOfStyle(manifest, card.style), marks) }
        : { ...found, standing: 'replaced' };
    }
    tracker = locked.ballot.previous;
  }
  return fail('conflict', 'The code opens no ballot that this voter has cast.');
}
