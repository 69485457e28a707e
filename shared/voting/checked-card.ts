/** What every check on a second device begins and ends with. */
import { BOARD_ROUTES } from '../api/board.ts';
import { createClient } from '../api/client.ts';
import type { Marks } from '../contests/common/marks.ts';
import { judgeOf, type Contest } from '../contests/contest.ts';
import type { Backend } from '../crypto/backend.ts';
import { fromBase64Url } from '../crypto/bytes.ts';
import { checkCards } from '../election/card-checks.ts';
import type { Election, ElectionSetup } from '../election/election.ts';
import { decodeCard, type PublicCard } from '../election/public-card.ts';
import { fail } from '../refusal.ts';
import type { Connection } from './log-in.ts';

/**
 * Style and unit come from the registrar's certificate. If the voting device could name them, it could make a ballot for
 * other contests, which would pass the check and then fail in the count.
 */
export async function fetchCard<Of extends Election>(
  electionOf: (setup: ElectionSetup, backend: Backend) => Of,
  { transport, backend, random }: Connection,
  electionId: string,
  id: string,
): Promise<{ election: Of; card: PublicCard }> {
  const { setup, card: encoded } = await createClient(transport)(BOARD_ROUTES.card, { election: electionId, card: id });
  const election = electionOf(setup, backend);
  const card = decodeCard(fromBase64Url(encoded));
  if (card?.id !== id || checkCards(election, [card], random)[0])
    fail('invalid-card', 'The server sent a card that the registrar did not issue under this id.');
  return { election, card };
}

/** As the count would read it. `marks` is undefined where it would find the vote invalid. */
export interface OpenedContest {
  readonly contest: Contest;
  readonly marks: Marks | undefined;
}

export function asCounted(contests: readonly Contest[], read: readonly (Marks | undefined)[]): OpenedContest[] {
  return contests.map((contest, index) => ({
    contest,
    marks: judgeOf(contest)(read[index]) === 'invalid' ? undefined : read[index],
  }));
}
