/** One whole election through real services, from its definition to its downloaded record. */
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { backend } from '@tabella/native/backend';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { requestFor } from '@tabella/shared/api/client';
import { TEAM_ROUTES } from '@tabella/shared/api/team';
import type { CastVote } from '@tabella/shared/casting/return-codes/voting-session';
import type { Choice } from '@tabella/shared/contests/contest';
import { systemRandom } from '@tabella/shared/crypto/random';
import type { Definition } from '@tabella/shared/election/definition';
import type { Result } from '@tabella/shared/election/result';
import { randomSymbols } from '@tabella/shared/election/typed-codes';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { castingOf, type ByCasting } from '@tabella/shared/format/schemes';
import { present } from '@tabella/shared/lists';
import { ceremonyProgress, countProgress } from '@tabella/shared/protocol/progress';
import { httpTransport, streamAnswer } from '@tabella/service/http-transport';
import { IntendedVotes } from './intent.ts';
import { voteByLink } from './link-voter.ts';
import { SimulatedOfficial, simulatedRoll, type ServerAccess } from './official.ts';
import { castOnion } from './onion-voter.ts';
import type { ShowProgress } from './progress-bar.ts';
import { castVote, inCrowd } from './voter.ts';

export interface Scenario {
  readonly definition: Definition;
  readonly voters: number;
  choicesOf(card: PrintedCard, index: number): Choice[];
}

export interface Hooks {
  readonly show: ShowProgress;
  readonly afterCeremony?: ((office: SimulatedOfficial) => Promise<void>) | undefined;
}

/** One voter's whole vote. Undefined if the voter did not cast the ballot. */
export type Vote = (
  card: PrintedCard,
  choices: readonly Choice[],
) => Promise<Pick<CastVote, 'receipt' | 'wrong'> | undefined>;

export const VOTERS = {
  'return-codes': castVote,
  link: voteByLink,
  'cast-or-audit': castOnion,
} satisfies ByCasting<unknown>;
const VOTERS_AT_ONCE = { native: 64, portable: 8 } as const;

export async function prepareElection(
  server: ServerAccess,
  scenario: Scenario,
  { show, afterCeremony }: Hooks,
): Promise<SimulatedOfficial> {
  const { definition, voters } = scenario;
  const office = new SimulatedOfficial(server, `simulation-${randomSymbols(systemRandom, 10).toLowerCase()}`);
  // Where two officials exist, the API token can run nothing but a sample.
  const { required: sample } = await office.call(TEAM_ROUTES.allApprovals, {});
  await office.create(definition, simulatedRoll(definition, voters), sample);
  await office.keysMade((seen) => show('Key ceremony', ...ceremonyProgress(seen.status)));
  await afterCeremony?.(office);
  await office.cardsIssued(undefined, ({ status }) => show('Issuing cards', status.cards.live, voters));
  await office.open();
  return office;
}

/** Gives what the voters meant, and the guardians that their devices named. */
export async function castAllVotes(
  server: ServerAccess,
  office: SimulatedOfficial,
  scenario: Scenario,
  show: ShowProgress,
  wrapVote: (honest: Vote) => Vote = (honest) => honest,
): Promise<{ intent: IntendedVotes; named: Set<string> }> {
  const [intent, named] = [new IntendedVotes(scenario.definition), new Set<string>()];
  const transport = httpTransport(server.url);
  const vote = wrapVote((card, choices) => VOTERS[castingOf(scenario.definition)](transport, office.id, card, choices));
  let done = 0;
  show('Voting', done, scenario.voters);
  await inCrowd(office.cards(), VOTERS_AT_ONCE[backend.name], async (card, index) => {
    const choices = scenario.choicesOf(card, index);
    const cast = await vote(card, choices);
    for (const guardian of cast?.wrong ?? []) named.add(guardian);
    intent.add(card, cast && choices);
    show('Voting', ++done, scenario.voters);
  });
  return { intent, named };
}

/** Null if the count was stopped. */
export async function runCount(office: SimulatedOfficial, show: ShowProgress): Promise<Result | null> {
  const { status } = await office.closeAndCount((seen) => show('Mixing and decrypting', ...countProgress(seen.status)));
  return status.result;
}

export async function countVotes(office: SimulatedOfficial, show: ShowProgress): Promise<Result> {
  return present(await runCount(office, show), 'a result');
}

export async function downloadRecord(url: string, election: string, file: string): Promise<void> {
  await pipeline(
    await streamAnswer(url, requestFor(BOARD_ROUTES.record, { election }, undefined)),
    createWriteStream(file),
  );
}
