/** A careful voter with an onion: votes through the client's own protocol code, and now and then audits first. */
import type { Transport } from '@tabella/shared/api/client';
import type { Receipt } from '@tabella/shared/board/receipt';
import { canonicalJson } from '@tabella/shared/canonical-json';
import { OnionSession } from '@tabella/shared/casting/cast-or-audit/onion-session';
import { auditBallot } from '@tabella/shared/casting/cast-or-audit/second-device';
import { marksOf, type Choice } from '@tabella/shared/contests/contest';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { at } from '@tabella/shared/lists';
import { accepted, fail } from '@tabella/shared/refusal';
import { newDevice, persistently, type VoterDevice } from './voter.ts';

/** Ids are random, so this is one voter in 16. */
const audits = ({ id }: PrintedCard): boolean => id.startsWith('0');

/** `choices` has one item for each contest of the card's style. */
export function castOnion(
  transport: Transport,
  electionId: string,
  card: PrintedCard,
  choices: readonly Choice[],
): ReturnType<typeof castOnionOn> {
  return castOnionOn(newDevice(transport), electionId, card, choices);
}

export async function castOnionOn(
  device: VoterDevice,
  electionId: string,
  card: PrintedCard,
  choices: readonly Choice[],
): Promise<{ receipt: Receipt; wrong: string[] }> {
  const session = await persistently(device, () => OnionSession.start(device, electionId, card.startCode));
  const { contests } = session.view();
  for (const [index, { id }] of contests.entries()) await session.choose(id, at(choices, index));

  if (audits(card)) {
    const tracker = await session.seal();
    const code = await session.audit(tracker);
    const shown = await persistently(device, () => auditBallot(device, electionId, code));
    const meant = contests.map((contest, index) => ({
      contest,
      marks: accepted(marksOf(contest, at(choices, index))),
    }));
    if (shown.tracker !== tracker || shown.card !== card.id || canonicalJson(shown.contests) !== canonicalJson(meant))
      fail('conflict', 'The second device shows another ballot than the voter meant.');
  }
  const tracker = await session.seal();
  return { receipt: await persistently(device, () => session.cast(tracker)), wrong: [] };
}
