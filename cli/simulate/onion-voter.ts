/** A careful voter with an onion: votes through the client's own protocol code, and now and then audits first. */
import { backend } from '@tabella/native/backend';
import type { Transport } from '@tabella/shared/api/client';
import type { Receipt } from '@tabella/shared/board/receipt';
import { canonicalJson } from '@tabella/shared/canonical-json';
import { OnionSession } from '@tabella/shared/casting/cast-or-audit/onion-session';
import { auditBallot } from '@tabella/shared/casting/cast-or-audit/second-device';
import { marksOf, type Choice } from '@tabella/shared/contests/contest';
import { systemRandom } from '@tabella/shared/crypto/random';
import type { PrintedCard } from '@tabella/shared/election/card-issuing';
import { at } from '@tabella/shared/lists';
import { accepted, fail } from '@tabella/shared/refusal';
import { memoryStorage } from '@tabella/shared/voting/device-store';
import { persistently } from './voter.ts';

/** Ids are random, so this is one voter in 16. */
const audits = ({ id }: PrintedCard): boolean => id.startsWith('0');

/** `choices` has one item for each contest of the card's style. */
export async function castOnion(
  transport: Transport,
  electionId: string,
  card: PrintedCard,
  choices: readonly Choice[],
): Promise<{ receipt: Receipt; wrong: string[] }> {
  const device = { transport, backend, random: systemRandom, storage: memoryStorage() };
  const session = await persistently(() => OnionSession.start(device, electionId, card.startCode));
  const { contests } = session.view();
  for (const [index, { id }] of contests.entries()) await session.choose(id, at(choices, index));

  if (audits(card)) {
    const tracker = await session.seal();
    const code = await session.audit(tracker);
    const shown = await persistently(() => auditBallot(device, electionId, code));
    const meant = contests.map((contest, index) => ({
      contest,
      marks: accepted(marksOf(contest, at(choices, index))),
    }));
    if (shown.tracker !== tracker || shown.card !== card.id || canonicalJson(shown.contests) !== canonicalJson(meant))
      fail('conflict', 'The second device shows another ballot than the voter meant.');
  }
  const tracker = await session.seal();
  return { receipt: await persistently(() => session.cast(tracker)), wrong: [] };
}
