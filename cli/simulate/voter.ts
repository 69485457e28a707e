/** A careful voter: votes through the client's own protocol code, and compares every code with the card. */
import { setTimeout } from 'node:timers/promises';
import { backend } from '@tabella/native/backend';
import type { Transport } from '@tabella/shared/api/client';
import { VotingSession, type CastVote } from '@tabella/shared/casting/return-codes/voting-session';
import { marksOf, randomChoice, type Choice, type Contest } from '@tabella/shared/contests/contest';
import { systemRandom } from '@tabella/shared/crypto/random';
import type { PrintedCard } from '@tabella/shared/election/card-issuing';
import type { Definition } from '@tabella/shared/election/definition';
import { at } from '@tabella/shared/lists';
import { accepted, fail, RefusedError } from '@tabella/shared/refusal';
import { memoryStorage } from '@tabella/shared/voting/device-store';

const RETRIES = { most: 20, pauseMs: 500 };
export const CODE_MISMATCH = "A return code does not match the voter's card.";

/** As a voter would press "Try again". */
export async function persistently<T>(step: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await step();
    } catch (error) {
      const passing = error instanceof RefusedError && ['unavailable', 'internal'].includes(error.refusal.refused);
      if (!passing || tries === RETRIES.most) throw error;
      await setTimeout(RETRIES.pauseMs);
    }
  }
}

export function contestsOfStyle({ contests, styles }: Definition, style: string): Contest[] {
  const ids = styles.find(({ id }) => id === style)?.contests ?? [];
  return contests.filter(({ id }) => ids.includes(id));
}

export function randomChoices(definition: Definition, card: PrintedCard, below: (bound: number) => number): Choice[] {
  return contestsOfStyle(definition, card.style).map((contest) => randomChoice(contest, below));
}

/** `choices` has one item for each contest of the card's style. */
export async function castVote(
  transport: Transport,
  electionId: string,
  card: PrintedCard,
  choices: readonly Choice[],
  start = VotingSession.start,
): Promise<CastVote> {
  const device = { transport, backend, random: systemRandom, storage: memoryStorage() };
  const session = await persistently(() => start(device, electionId, card.startCode));
  const { contests } = session.view();
  for (const [index, { id }] of contests.entries()) await session.choose(id, at(choices, index));

  const returned = await persistently(() => session.send());
  const onCard = contests.flatMap((contest, index) =>
    accepted(marksOf(contest, at(choices, index))).fields.flatMap((options, field) =>
      options.map((option) => at(at(at(card.returnCodes, index), field), option)),
    ),
  );
  if (returned.codes.map(({ code }) => code).join() !== onCard.join()) fail('conflict', CODE_MISMATCH);

  const cast = await persistently(() => session.confirm(card.confirmationCode));
  if (cast.finalisationCode !== card.finalisationCode)
    fail('conflict', "The finalisation code does not match the voter's card.");
  return { ...cast, wrong: [...new Set([...returned.wrong, ...cast.wrong])] };
}

/** Runs `vote` for each item, with this many under way at once. The first failure ends it. */
export async function inCrowd<T>(
  items: AsyncIterable<T>,
  atOnce: number,
  vote: (item: T, index: number) => Promise<void>,
): Promise<void> {
  let taken = 0;
  await Promise.all(
    Array.from({ length: atOnce }, async () => {
      for await (const item of items) await vote(item, taken++);
    }),
  );
}
