/** `node scripts/crashes.mjs` runs this with 200 kills. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFailed, onTestFinished, test } from 'vitest';
import { IntendedVotes } from '@tabella/cli/simulate/intent';
import { startNetwork } from '@tabella/cli/simulate/network';
import { SimulatedOfficial, simulatedRoll } from '@tabella/cli/simulate/official';
import { castOnion } from '@tabella/cli/simulate/onion-voter';
import { downloadRecord } from '@tabella/cli/simulate/run-election';
import { scenarioOf } from '@tabella/cli/simulate/scenario';
import { castVote } from '@tabella/cli/simulate/voter';
import { verifyAt } from '@tabella/cli/verify/verify-at';
import { packagePath } from '@tabella/native/package-root';
import { VotingSession } from '@tabella/shared/casting/return-codes/voting-session';
import { tallyOf } from '@tabella/shared/format/schemes';
import { httpTransport } from '@tabella/service/http-transport';
import { startTestInstallation } from './testing/installation.ts';
import { Mayhem, PHASES } from './testing/mayhem.ts';
import { hasPostgres, startPostgres } from './testing/postgres.ts';

const {
  TABELLA_KILLS,
  TABELLA_SEED: seed = 'crashes',
  TABELLA_SUITE: suite = 'ristretto255',
  TABELLA_KEEP_LOGS: keptLogs,
} = process.env;
const kills = Number(TABELLA_KILLS ?? 7);
const VOTERS = TABELLA_KILLS ? 15 : 6;
const withOnions = tallyOf({ suite }) === 'trip-wires';
const PASSING = ['unavailable', 'internal', 'rate-limited'];

/** Whoever gets an error presses "Try again", and does nothing else. */
async function untilAnswered(request, forward, { from }) {
  for (; from === 'official' || (from === 'voter' && withOnions); await setTimeout(200)) {
    const answer = await forward(request).catch(() => undefined);
    if (answer && answer.status < 500 && answer.status !== 429) return answer;
  }
  return forward(request);
}

/** Undefined if voting closed before the voter saw a finalisation code, or with onions a receipt. */
async function voteStubbornly(url, election, card, choices) {
  let session;
  const start = async (...settings) => (session ??= await VotingSession.start(...settings));
  for (;;) {
    try {
      return await (withOnions ? castOnion : castVote)(httpTransport(url), election, card, choices, start);
    } catch (error) {
      if (error.refusal?.refused === 'closed') return undefined;
      if (!PASSING.includes(error.refusal?.refused)) throw error;
    }
  }
}

/** Gives the votes that showed a finalisation code. The last third of the voters race the close. */
async function holdElection(office, voterUrl, scenario, mayhem) {
  mayhem.enter(office.id, 'ceremony');
  await office.create(scenario.definition, simulatedRoll(scenario.definition, VOTERS));
  await office.cardsIssued();
  const voters = [];
  for await (const card of office.cards()) voters.push({ card, choices: scenario.choicesOf(card) });
  const vote = (some) =>
    Promise.all(
      some.map(async (voter) => ({
        ...voter,
        cast: await voteStubbornly(voterUrl, office.id, voter.card, voter.choices),
      })),
    );

  mayhem.enter(office.id, 'voting');
  await office.open();
  const early = await vote(voters.slice(VOTERS / 3));
  expect(early.filter(({ cast }) => !cast)).toEqual([]);
  const late = voters.slice(0, VOTERS / 3).map((voter, place) => setTimeout(150 * place).then(() => vote([voter])));
  await Promise.race(late);
  mayhem.enter(office.id, 'closing');
  const [, ...raced] = await Promise.all([office.closeAndCount(), ...late]);
  return [...early, ...raced.flat()];
}

test.skipIf(!hasPostgres)(
  `through ${kills} kills and spoilt messages, each vote that showed a finalisation code counts once`,
  { timeout: 240_000 + 30_000 * kills },
  async () => {
    const [postgres, network] = [await startPostgres(), await startNetwork()];
    onTestFinished(() => postgres.stop().finally(() => network.close()));
    const installation = await startTestInstallation({
      databaseUrl: await postgres.createDatabase(),
      via: network.via,
      auditors: withOnions ? 2 : 0,
    });
    const mayhem = new Mayhem({ installation, postgres, network, kills, seed });
    onTestFinished(async () => {
      await mayhem.end();
      if (keptLogs) cpSync(join(installation.folder, 'logs'), keptLogs, { recursive: true });
      await installation.stop();
    });
    onTestFailed(() => console.error({ seed, kills: mayhem.kills.slice(-10), surprises: mayhem.surprises }));
    network.wrap(untilAnswered);
    const [voterUrl, url] = ['voter', 'official'].map((who) => network.via(who, 'server', installation.url));
    const election = packagePath('examples', `${TABELLA_KILLS ? 'association' : 'referendum'}.json`);
    const scenario = await scenarioOf({ election, voters: VOTERS, seed, suite, ...(withOnions && { tripWires: 20 }) });

    for (let [number, counted] = [1, 0]; !mayhem.done; number++) {
      const office = new SimulatedOfficial({ url, apiToken: installation.apiToken }, `crashes-${number}`);
      const votes = await holdElection(office, voterUrl, scenario, mayhem);
      await mayhem.recover();

      const intent = new IntendedVotes(scenario.definition);
      for (const { card, choices, cast } of votes) intent.add(card, cast && choices);
      const casts = votes.flatMap(({ cast }) => cast ?? []);
      const against = new Map(
        casts.map(({ receipt }) => [receipt.tracker, { receipt, checkpoint: receipt.checkpoint }]),
      );
      const record = join(installation.folder, `${office.id}.tar`);
      await downloadRecord(installation.url, office.id, record);
      const { report, lists, contradictions } = await verifyAt(record, { against });

      expect([...report.failures, ...contradictions, ...mayhem.surprises]).toEqual([]);
      expect(report.ballots).toBe(casts.length);
      expect(intent.matches(report.result, lists)).toBe(true);
      // One that was down may have been passed over, but none is taken for a cheat.
      expect(report.blamed.filter(({ message }) => !message.includes('as absent'))).toEqual([]);
      expect(casts.flatMap(({ wrong }) => wrong)).toEqual([]);
      counted += casts.length;
      const sofar = { elections: number, kills: mayhem.kills.length, counted, messages: mayhem.messages };
      if (TABELLA_KILLS) process.stderr.write(`${JSON.stringify(sofar)}\n`);
    }

    const victims = installation.processes.length + 1;
    const pairs = new Set(mayhem.kills.map(({ victim, phase }) => `${victim} ${phase}`));
    expect(pairs.size).toBe(Math.min(kills, victims * PHASES.length));
    expect(Object.values(mayhem.messages)).not.toContain(0);
  },
);
