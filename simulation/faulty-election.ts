/** One election in this process under random faults. */
import { randomChoices } from '@tabella/cli/simulate/voter';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { sleep } from '@tabella/shared/clock';
import { integerSource, seededRandom } from '@tabella/shared/crypto/random';
import { castingOf, tallyOf } from '@tabella/shared/format/schemes';
import { messageOf } from '@tabella/shared/refusal';
import { ManualClock } from '@tabella/shared/testing/manual-clock';
import { QUESTION } from '@tabella/shared/testing/parties';
import { RandomFaults } from './faults.ts';
import { startInProcess } from './installation.ts';
import { failuresIn } from './invariants.ts';
import { CASTINGS, TALLIES } from './schemes.ts';

const ELECTION = 'test-1';
/** Faults go on this long at most. After that, an election has as long again to end. */
const FAULTS_LAST_MS = 600_000;
/** One card each. A voter who `races` confirms as the official closes, and one who votes `twice` does so on two devices at once. */
const VOTERS = ['votes', 'votes', 'twice', 'abandons', 'races', 'abstains'];
const EXPECTED_REFUSALS = { twice: ['card-locked', 'already-voted', 'out-of-turn'], races: ['closed'] };
/** Two heartbeats of the server, and its 3 seconds of patience. */
const NOTICED_WITHIN_MS = 7000;

/** An official who gets an error presses the button again, and does nothing else. */
async function untilAnswered(clock, send) {
  for (; ; await sleep(clock, 300)) {
    const answer = await send().catch(() => undefined);
    // The registrar's refusal is passed on while its clock and the server's disagree.
    const isSkewed = answer?.status === 401 && Buffer.from(answer.body).includes('five minutes off');
    if (answer && answer.status < 500 && !isSkewed) return answer;
  }
}

/** Gives the votes that their voters were told are cast, and when each guardian was first seen to be passed over. */
async function holdElection(site, suite, seed) {
  const definition = {
    title: 'Bridge',
    contests: [QUESTION],
    minimumListSize: 1,
    suite,
    ...TALLIES[tallyOf({ suite })].definition,
  };
  const election = await site.createElection({ definition, voters: VOTERS.length });
  const { vote, abandon } = CASTINGS[castingOf({ suite })];
  const below = integerSource(seededRandom('voters', seed));
  const [finalised, passedOver] = [[], new Map()];

  async function visit(card, habit) {
    const [device, choices] = [
      { ...site.device(), mostTries: Infinity },
      randomChoices(election.definition, card, below),
    ];
    await sleep(device.clock, below(habit === 'races' ? 1 : 1000));
    if (habit === 'abandons') return abandon(device, election.id, card, choices);
    try {
      finalised.push({ card, choices, ...(await vote(device, election.id, card, choices)) });
    } catch (error) {
      if (!EXPECTED_REFUSALS[habit]?.includes(error.refusal?.refused)) throw error;
    }
  }
  const visits = (...habits) =>
    election.cards.flatMap((card, index) => {
      const habit = VOTERS[index];
      return habits.includes(habit) ? Array.from({ length: habit === 'twice' ? 2 : 1 }, () => visit(card, habit)) : [];
    });

  await Promise.all(visits('votes', 'twice', 'abandons'));
  let lookedAt = site.clock.elapsed();
  const watch = ({ status }) => {
    const now = site.clock.elapsed();
    for (const id of status.lists.flatMap(({ skipped }) => skipped))
      if (!passedOver.has(id)) passedOver.set(id, { from: lookedAt - NOTICED_WITHIN_MS, to: now });
    lookedAt = now;
  };
  const closing = sleep(site.inProcess.clock, below(600)).then(() => election.office.closeAndCount(watch));
  await Promise.all([closing, ...visits('races')]);
  return { election, finalised, passedOver };
}

function* brokenPromises(site, promised) {
  for (const [id, table, key] of promised)
    if (!site.party(id).disk.table(table).doesExist(key))
      yield `${id} answered, and its table "${table}" lacks ${key}.`;
  for (const id of site.ids.slice(1))
    if (site.party(id).disk.table('recovery').doesExist('loss'))
      yield `${id} cosigned entries that it then no longer had.`;
}

/**
 * `failures` is empty if all held. The same arguments give the same `trace`. With `storeOn`, as in `startInProcess`, a test
 * plants a faulty store.
 */
export async function simulateElection(suite, seed, { intensity = 1, storeOn = (_id, disk) => disk, logOf } = {}) {
  const clock = new ManualClock();
  const faults = new RandomFaults(seed, clock, intensity);
  const promised = [];
  function carry(from, to, request, deliver) {
    const observed = async () => {
      const answer = await deliver();
      if (from === 'server')
        for (const row of CASTINGS[castingOf({ suite })].promisedRows(ELECTION, request, answer))
          promised.push([to, ...row]);
      return answer;
    };
    const send = () => faults.carry(from, to, request, observed);
    return from === 'official' ? untilAnswered(clock, send) : send();
  }
  const hooks = { carry, onWrite: faults.onWrite, delay: faults.delay, storeOn };
  const site = await startInProcess({ ...TALLIES[tallyOf({ suite })].parties, seed, clock, faults: hooks, logOf });

  const failures = [];
  let evidence;
  try {
    faults.begin(site);
    clock.after(FAULTS_LAST_MS, () => faults.end());
    const held = await clock.until(holdElection(site, suite, seed), 2 * FAULTS_LAST_MS);
    faults.end();
    const { entries, checkpoint } = await site.call(BOARD_ROUTES.entries, { election: ELECTION, from: 0 });
    faults.note(`ends with ${checkpoint.split('\n', 3).join(' ')}`);
    evidence = { ...held, entries, outages: faults.outages, ...(await site.verifyElection(ELECTION)) };
    failures.push(...failuresIn(evidence));
  } catch (error) {
    failures.push(`No result came out. ${messageOf(error)}`);
  }
  failures.push(
    ...brokenPromises(site, promised),
    ...faults.errors.map((error) => `A start failed. ${messageOf(error)}`),
  );
  await site.stop();
  return {
    failures: [...new Set(failures)],
    evidence,
    trace: faults.trace,
    crashes: faults.crashes,
    counts: faults.counts,
  };
}
