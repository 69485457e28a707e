/** One election in this process under random faults. */
import { isCallOf, textOf } from '@tabella/cli/simulate/faults/stage';
import { randomChoices } from '@tabella/cli/simulate/voter';
import { AUTHORITY_ROUTES, BOARD_ROUTES } from '@tabella/shared/api/board';
import { sleep } from '@tabella/shared/clock';
import { integerSource, seededRandom } from '@tabella/shared/crypto/random';
import { castingOf, castingTraitsOf, tallyOf } from '@tabella/shared/format/schemes';
import { range } from '@tabella/shared/lists';
import { messageOf } from '@tabella/shared/refusal';
import { ManualClock } from '@tabella/shared/testing/manual-clock';
import { candidates, QUESTION } from '@tabella/shared/testing/parties';
import { RandomFaults } from './faults.ts';
import { startInProcess } from './installation.ts';
import { failuresIn } from './invariants.ts';
import { CASTINGS, TALLIES } from './schemes.ts';

const ELECTION = 'test-1';
/** Faults go on this long at most. After that, an election has as long again to end. */
const FAULTS_LAST_MS = 600_000;
/** One card each. A voter who `races` confirms as the official closes, and one who votes `twice` does so on two devices at once. */
const VOTERS = ['votes', 'votes', 'twice', 'abandons', 'races', 'abstains'];
/** Where that is allowed, these vote first like any other, and then again as their habit says. */
const VOTING_AGAIN = ['votes', 'twice', 'abandons', 'races'];
const EXPECTED_REFUSALS = { twice: ['card-locked', 'already-voted', 'out-of-turn'], races: ['closed'] };
const LAPTOPS = 3;
/** Two heartbeats of the server, and its 3 seconds of patience. */
const NOTICED_WITHIN_MS = 7000;

const SUMMED_AND_COPIED = [
  { ...QUESTION, by: 'both' },
  { id: 'chair', kind: 'ranked', title: 'Chair', method: 'irv', candidates: candidates('a', 'b') },
];

/** Each voter's weight is their number. */
const weightedRoll = (voters) =>
  range(voters, 1).map((number) => ({
    id: `${number}`,
    name: `Voter ${number}`,
    email: '',
    group: '',
    weight: `${number}`,
  }));

/** An official who gets an error presses the button again, and does nothing else. */
async function untilAnswered(clock, send) {
  for (; ; await sleep(clock, 300)) {
    const answer = await send().catch(() => undefined);
    // The registrar's refusal is passed on while its clock and the server's disagree.
    const isSkewed = answer?.status === 401 && Buffer.from(answer.body).includes('five minutes off');
    if (answer && answer.status < 500 && !isSkewed) return answer;
  }
}

/** In half of the elections one guardian is lost. The others come one at a time, or all leave their pages open. */
function comingToCount(guardians, below) {
  const lost = guardians.ids[below(2 * LAPTOPS)];
  if (lost) guardians.lose(lost);
  if (below(3) > 0) return guardians;
  const stay = (id) => guardians.get(id).visit({ until: ({ stage }) => stage === 'counted' || stage === 'published' });
  return { count: () => Promise.all(guardians.ids.filter((id) => id !== lost).map(stay)) };
}

/** Gives the votes that their voters were told are cast, and when each guardian was first seen to be passed over. */
async function holdElection(site, { guardiansAway, weighted, ...terms }, seed) {
  const definition = {
    title: 'Bridge',
    contests: weighted && castingTraitsOf(terms).takesSums ? SUMMED_AND_COPIED : [QUESTION],
    minimumListSize: 1,
    ...terms,
    ...TALLIES[tallyOf(terms)].definition,
  };
  const { chainsBallots } = castingTraitsOf(terms);
  const habits = [...VOTERS, ...(chainsBallots ? VOTING_AGAIN : [])];
  const election = await site.createElection({
    definition,
    voters: weighted ? weightedRoll(habits.length) : habits.length,
    sample: chainsBallots,
    invited: guardiansAway,
  });
  const { vote, voteAsRival, abandon } = CASTINGS[castingOf(terms)];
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
      finalised.push({
        card,
        choices,
        ...(await (habit === 'twice' ? voteAsRival : vote)(device, election.id, card, choices)),
      });
    } catch (error) {
      if (!EXPECTED_REFUSALS[habit]?.includes(error.refusal?.refused)) throw error;
    }
  }
  const visits = (...due) =>
    election.cards.flatMap((card, index) => {
      const habit = habits[index];
      return due.includes(habit) ? Array.from({ length: habit === 'twice' ? 2 : 1 }, () => visit(card, habit)) : [];
    });

  await Promise.all(election.cards.slice(VOTERS.length).map((card) => visit(card, 'votes')));
  await Promise.all(visits('votes', 'twice', 'abandons'));
  let lookedAt = site.clock.elapsed();
  const watch = ({ status }) => {
    const now = site.clock.elapsed();
    for (const id of status.lists.flatMap(({ skipped }) => skipped))
      if (!passedOver.has(id)) passedOver.set(id, { from: lookedAt - NOTICED_WITHIN_MS, to: now });
    lookedAt = now;
  };
  const counters = election.guardians && comingToCount(election.guardians, below);
  const closing = sleep(site.inProcess.clock, below(600)).then(() => election.office.closeAndCount(watch, counters));
  await Promise.all([closing, ...visits('races')]);
  return { election, finalised, passedOver };
}

const signsBox = (request) => isCallOf(AUTHORITY_ROUTES.append, request) && JSON.parse(textOf(request)).type === 'box';

function* brokenPromises(site, promised) {
  for (const [id, table, key] of promised)
    if (!site.party(id).disk.table(table).doesExist(key))
      yield `${id} answered, and its table "${table}" lacks ${key}.`;
  for (const id of site.ids.slice(1))
    if (site.party(id).disk.table('recovery').doesExist('loss'))
      yield `${id} cosigned entries that it then no longer had.`;
}

/**
 * `scheme` is as in `SCHEMES`. `failures` is empty if all held. The same arguments give the same `trace`. With `storeOn`, as in `startInProcess`, a test
 * plants a faulty store.
 */
export async function simulateElection(scheme, seed, { intensity = 1, storeOn = (_id, disk) => disk, logOf } = {}) {
  const clock = new ManualClock();
  const faults = new RandomFaults(seed, clock, intensity);
  const [promised, failures] = [[], []];
  function carry(from, to, request, deliver) {
    if (from.startsWith('laptop') && signsBox(request) && !site.party(from).noted.has('box'))
      failures.push(`${from} signed a box that it had not noted.`);
    const observed = async () => {
      const answer = await deliver();
      if (from === 'server')
        for (const row of CASTINGS[castingOf(scheme)].promisedRows(ELECTION, request, answer))
          promised.push([to, ...row]);
      return answer;
    };
    const send = () => faults.carry(from, to, request, observed);
    return from === 'official' ? untilAnswered(clock, send) : send();
  }
  const hooks = { carry, onWrite: faults.onWrite, delay: faults.delay, storeOn };
  const parties = scheme.guardiansAway ? { guardians: 0, laptops: LAPTOPS } : TALLIES[tallyOf(scheme)].parties;
  const site = await startInProcess({ ...parties, seed, clock, faults: hooks, logOf });

  let evidence;
  try {
    faults.begin(site);
    clock.after(FAULTS_LAST_MS, () => faults.end());
    const held = await clock.until(holdElection(site, scheme, seed), 2 * FAULTS_LAST_MS);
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
