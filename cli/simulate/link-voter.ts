/** A voter with a link: votes through the client's own protocol code, and now and then checks on a second device. */
import type { Transport } from '@tabella/shared/api/client';
import type { Receipt } from '@tabella/shared/board/receipt';
import { canonicalJson } from '@tabella/shared/canonical-json';
import { LinkSession, type CastBallot } from '@tabella/shared/casting/link/link-session';
import { checkBallot } from '@tabella/shared/casting/link/second-device';
import { marksOf, type Choice } from '@tabella/shared/contests/contest';
import { contestsOfStyle } from '@tabella/shared/election/definition';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { at } from '@tabella/shared/lists';
import { accepted, fail } from '@tabella/shared/refusal';
import { newDevice, persistently, type VoterDevice } from './voter.ts';

export const ANOTHER_CARD = "The second device shows another card than the voter's.";
export const OTHER_CHOICES = 'The second device shows other choices than the voter made.';

/** Ids are random, so this is one voter in four. */
const checks = ({ id }: PrintedCard): boolean => /^[0-3]/.test(id);

/** It takes the place of any earlier ballot. `choices` has one item for each contest of the card's style. */
export async function castByLinkOn(
  device: VoterDevice,
  electionId: string,
  card: PrintedCard,
  choices: readonly Choice[],
): Promise<CastBallot> {
  const session = await persistently(device, () => LinkSession.start(device, electionId, card.startCode));
  if (session.view().step !== 'choosing') await session.voteAgain();
  for (const [index, { id }] of session.view().contests.entries()) await session.choose(id, at(choices, index));
  return persistently(device, () => session.cast());
}

/** Throws unless the code opens this card's latest ballot, and that holds these choices. */
export async function checkOnSecondDevice(
  device: VoterDevice,
  electionId: string,
  card: PrintedCard,
  choices: readonly Choice[],
  { checkCode = '', receipt }: CastBallot,
): Promise<void> {
  const shown = await persistently(device, () => checkBallot(device, electionId, checkCode));
  if (shown.card !== card.id) fail('conflict', ANOTHER_CARD);
  if (shown.standing !== 'latest' || shown.tracker !== receipt.tracker)
    fail('conflict', "The second device shows that the voter's latest ballot is another.");
  const meant = contestsOfStyle(shown.manifest, card.style).map((contest, index) => ({
    contest,
    marks: accepted(marksOf(contest, at(choices, index))),
  }));
  if (canonicalJson(shown.contests) !== canonicalJson(meant)) fail('conflict', OTHER_CHOICES);
}

export async function voteByLinkOn(
  device: VoterDevice,
  electionId: string,
  card: PrintedCard,
  choices: readonly Choice[],
): Promise<{ receipt: Receipt; wrong: string[] }> {
  const cast = await castByLinkOn(device, electionId, card, choices);
  if (checks(card)) await checkOnSecondDevice(device, electionId, card, choices, cast);
  return { receipt: cast.receipt, wrong: [] };
}

export function voteByLink(
  transport: Transport,
  electionId: string,
  card: PrintedCard,
  choices: readonly Choice[],
): ReturnType<typeof voteByLinkOn> {
  return voteByLinkOn(newDevice(transport), electionId, card, choices);
}
