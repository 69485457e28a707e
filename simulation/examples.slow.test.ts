/** The two worked examples, played as `simulate --roll` does, beside counts that are made here from the files alone. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { addPaperVotes } from '@tabella/cli/simulate/paper-votes';
import { castAllVotes, countVotes, prepareElection } from '@tabella/cli/simulate/run-election';
import { scenarioOf } from '@tabella/cli/simulate/scenario';
import { packagePath } from '@tabella/native/package-root';
import { integerSource, seededRandom } from '@tabella/shared/crypto/random';
import { placesUnder } from '@tabella/shared/election/card-place';
import { contestsOfStyle } from '@tabella/shared/election/definition';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { startInProcess } from './installation.ts';
import { plainStv } from './plain-stv.ts';

const example = (name) => packagePath('examples', name);
const rowsOf = (file) => parse(readFileSync(file), { columns: true });
const contestsIn = (name) => JSON.parse(readFileSync(example(name), 'utf8')).contests;
const add = (numbers) => numbers.reduce((all, number) => all + number, 0);
const show = () => undefined;

const mayVote = (row, { eligible = [] }) =>
  eligible.every(
    ({ column, has = 'any', values }) =>
      row[column].split('; ').some((value) => values.includes(value)) === (has === 'any'),
  );

let site;
beforeAll(async () => {
  site = await startInProcess({ guardians: 2 });
});
afterAll(() => site.stop());

/** Gives the result of a verified record, in which each row of the roll has voted as `ballotOf` says. */
async function play(scenario, ballotOf) {
  const played = { ...scenario, choicesOf: (_card, index) => Object.values(ballotOf(index)) };
  const office = await prepareElection(site, played, { show });
  const { intent } = await castAllVotes(site, office, played, show);
  await countVotes(office, show);
  await addPaperVotes(office, intent.paper);
  const { report, lists } = await site.verifyElection(office.id);
  expect(report.failures).toEqual([]);
  expect(intent.matches(report.result, lists)).toBe(true);
  return { result: report.result, intent };
}

test('240 owners, with 20 proxies and 30 on paper, get the result of a plain count of their shares', async () => {
  const [owners, contests] = [rowsOf(example('owners.csv')), contestsIn('owners.json')];
  const scenario = await scenarioOf({ election: example('owners.json'), roll: example('owners.csv'), voters: 160 });
  const below = integerSource(seededRandom('owners'));
  const inFavour = { budget: 60, bylaw: 75, lift: 35 };
  function choose({ id, kind, candidates }) {
    if (kind === 'choose')
      return { kind, candidates: candidates.flatMap(({ id }) => (below(2) ? [id] : [])).slice(0, 3) };
    const draw = below(100);
    return { kind, answer: draw < inFavour[id] ? 'yes' : draw < 95 ? 'no' : 'blank' };
  }
  for (const [index, owner] of owners.entries()) {
    // In ten-thousandths.
    owner.weight = Number(owner.Share.replace('.', ''));
    owner.way = owner.Email === '' ? 'paper' : scenario.roll.online.has(String(index + 1)) ? 'online' : 'absent';
    owner.ballot = Object.fromEntries(
      contests.filter((each) => mayVote(owner, each)).map((each) => [each.id, choose(each)]),
    );
  }
  const those = (test) => owners.filter(test).length;
  expect([owners.length, those(({ Proxy }) => Proxy), those(({ way }) => way === 'paper')]).toEqual([240, 20, 30]);
  expect(those(({ Proxy, way }) => Proxy && way === 'online')).toBeGreaterThan(10);

  const { result, intent } = await play(scenario, (index) => owners[index].ballot);

  const shares = (some) => add(some.map(({ weight }) => weight));
  function plainCount({ id, kind, candidates, threshold, quorum }, ways) {
    const eligible = owners.filter(({ ballot }) => id in ballot);
    const voted = eligible.filter(({ way }) => ways.includes(way));
    const sharesFor = (test) => shares(voted.filter(({ ballot }) => test(ballot[id])));
    const participation = {
      weight: { eligible: shares(eligible), cast: shares(voted) },
      heads: { eligible: eligible.length, cast: voted.length },
    };
    if (kind === 'choose') {
      const votes = candidates.map(({ id }) => ({
        candidate: id,
        votes: sharesFor((choice) => choice.candidates.includes(id)),
      }));
      const winners = votes.toSorted((left, right) => right.votes - left.votes).slice(0, 3);
      return { participation, votes, winners: winners.map(({ candidate }) => candidate) };
    }
    const [yes, no, blank] = ['yes', 'no', 'blank'].map((given) => sharesFor(({ answer }) => answer === given));
    const isQuorate = !quorum || 4 * shares(voted) >= shares(eligible);
    const passes = isQuorate && yes > no && (!threshold || 3 * yes >= 2 * shares(eligible));
    return { participation, yes, no, turnout: { blank }, outcome: passes ? 'accepted' : 'rejected' };
  }
  const [online, all] = [['online'], ['online', 'paper']].map((ways) => contests.map((each) => plainCount(each, ways)));
  expect(result.contests.map(({ total }) => total)).toMatchObject(online);
  expect(result.contests.map(({ combined }) => combined)).toMatchObject(all);

  // The bylaw has two thirds of the shares that voted, and fails for those that did not.
  const [budget, bylaw] = all;
  expect([budget.outcome, bylaw.outcome]).toEqual(['accepted', 'rejected']);
  expect(3 * bylaw.yes).toBeGreaterThan(2 * bylaw.participation.weight.cast);

  const miscounted = structuredClone(result);
  miscounted.contests[0].combined.yes++;
  expect(intent.gives(miscounted)).toBe(false);
});

/** The first so many of them. */
async function studentsOnRoll(count, voters) {
  const roll = join(scratchFolder(), 'students.csv');
  const all = execFileSync(process.execPath, [example('students-roll.mjs')], { encoding: 'utf8', maxBuffer: Infinity });
  writeFileSync(
    roll,
    all
      .split('\n')
      .slice(0, 1 + count)
      .join('\n'),
  );
  const scenario = await scenarioOf({ election: example('students.json'), roll, voters });
  return { students: rowsOf(roll), posts: contestsIn('students.json'), scenario };
}

test('each of 18,000 students gets the posts of their own faculty, year and societies, about 13 of 40', async () => {
  const { students, posts, scenario } = await studentsOnRoll(Infinity);
  const { definition, roll } = scenario;
  const placeOf = placesUnder(definition);
  const idsOf = (contests) => contests.map(({ id }) => id).join();
  const own = students.map((student) => posts.filter((post) => mayVote(student, post)));
  expect([students.length, posts.length, Math.round(own.flat().length / students.length)]).toEqual([18_000, 40, 13]);
  expect(roll.voters.map((voter) => idsOf(contestsOfStyle(definition, placeOf(voter).style)))).toEqual(own.map(idsOf));
});

test("the students' 40 posts come out as in a plain count, stage by stage", async () => {
  const { students, posts, scenario } = await studentsOnRoll(300, 100);
  const electorates = posts.map((post) => students.filter((student) => mayVote(student, post)).length);
  const below = integerSource(seededRandom('students'));
  function rank({ candidates }) {
    // Earlier candidates are better liked, so that there are surpluses.
    const liked = candidates.map(({ id }, place) => ({ id, lot: below(1000) + 100 * place }));
    const ranking = liked.sort((left, right) => left.lot - right.lot).map(({ id }) => id);
    return { kind: 'ranked', ranking: ranking.slice(0, below(candidates.length + 1)) };
  }
  const voted = [...scenario.roll.online].map((id) => students[Number(id) - 1]);
  for (const student of voted)
    student.ballot = Object.fromEntries(
      posts.filter((post) => mayVote(student, post)).map((post) => [post.id, rank(post)]),
    );

  const { result } = await play(scenario, (index) => students[index].ballot);

  const plain = posts.map(({ id, candidates, seats = 1 }, index) => {
    const rankings = voted.flatMap(({ ballot }) => (id in ballot ? [ballot[id].ranking] : []));
    const count = plainStv(
      candidates.map((candidate) => candidate.id),
      rankings,
      seats,
    );
    return { id, eligible: electorates[index], blank: rankings.length - count.valid, ...count };
  });
  const counted = result.contests.map(({ contest, total: { turnout, quota, stages, winners } }) => ({
    ...{ id: contest, eligible: turnout.eligible, blank: turnout.blank, valid: turnout.valid, quota },
    stages: stages.map(({ votes }) => votes.map((decimal) => Math.round(Number(decimal) * 100_000))),
    winners: winners.toSorted(),
  }));
  expect(counted).toEqual(plain);
  expect(plain.some(({ stages }) => stages.flat().some((votes) => votes % 100_000 !== 0))).toBe(true);
});
