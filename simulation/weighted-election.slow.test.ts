/** Elections by weight with the real parties, held against a count in which each ballot is simply repeated. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { checkBoard } from '@tabella/cli/monitor/check-board';
import { castByLinkOn, checkOnSecondDevice } from '@tabella/cli/simulate/link-voter';
import { hasEnded } from '@tabella/cli/simulate/official';
import { readExample } from '@tabella/cli/simulate/scenario';
import { randomChoices } from '@tabella/cli/simulate/voter';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { blankChoice, marksOf } from '@tabella/shared/contests/contest';
import { countContest } from '@tabella/shared/contests/counting';
import { sum } from '@tabella/shared/count/exact';
import { integerSource, seededRandom } from '@tabella/shared/crypto/random';
import { contestsOfStyle } from '@tabella/shared/election/definition';
import { answer, COUNCIL, QUESTION } from '@tabella/shared/testing/parties';
import { startInProcess } from './installation.ts';

const rollOf = (weights, groups = ['']) =>
  weights.map((weight, index) => ({
    id: `${index + 1}`,
    name: `Voter ${index + 1}`,
    email: '',
    group: groups[index % groups.length],
    weight: `${weight}`,
  }));

/** `cast` has each voting card's choices. */
function repeatedCount({ manifest, cards }, cast, contest, units?) {
  const placeIn = (card) => contestsOfStyle(manifest, card.style).findIndex(({ id }) => id === contest.id);
  const own = cards.filter((card) => placeIn(card) >= 0 && (!units || units.includes(card.unit)));
  const times = (card) => (contest.by === 'heads' ? 1 : card.weight);
  const ballots = own
    .filter((card) => cast.has(card))
    .flatMap((card) => Array(times(card)).fill(marksOf(contest, cast.get(card)[placeIn(card)])));
  const counted = countContest(contest, { ballots, eligible: sum(own.map(times)), rulings: [], paper: [] });
  // A quorum by weight has a key of its own.
  return { ...counted, ...(counted.ballotsNeeded && { ballotsNeeded: 0, weightNeeded: counted.ballotsNeeded }) };
}

function expectRepeatedCount(election, cast, result) {
  expect(result.contests.map(({ contest }) => contest)).toEqual(election.manifest.contests.map(({ id }) => id));
  election.manifest.contests.forEach((contest, index) => {
    const { total, units, pools } = result.contests[index];
    expect(total).toMatchObject(repeatedCount(election, cast, contest));
    for (const part of [...units, ...pools])
      expect(part.result).toMatchObject(repeatedCount(election, cast, contest, part.units ?? [part.unit]));
  });
}

const statusOf = async ({ office }) => (await office.call(OFFICIAL_ROUTES.oversee, office.params)).status;
const remarksOf = ({ remarks }) => remarks.map(({ kind }) => kind);

let site;
beforeAll(async () => void (site = await startInProcess({ guardians: 3, laptops: 3 })));
afterAll(() => site.stop());

describe('every kind of contest', () => {
  const GROUPS = ['North members', 'South members', 'North friends'];

  async function holdElection(casting, invited, vote) {
    const example = await readExample('every-contest');
    const added = [COUNCIL, { ...QUESTION, by: 'heads' }].map((contest, index) => ({
      ...contest,
      id: `added-${index}`,
    }));
    const styles = example.styles.map((style) => ({ ...style, contests: [...style.contests, 'added-0', 'added-1'] }));
    const definition = { ...example, casting, contests: [...example.contests, ...added], styles };
    const voters = rollOf([1.5, 1, 3.5, 0.5, 6, 1, 2], GROUPS);
    const election = await site.createElection({
      definition: { ...definition, minimumListSize: 1 },
      ...{ voters, invited, sample: true },
    });
    expect(election.cards.map(({ weight }) => weight)).toEqual([3, 2, 7, 1, 12, 2, 4]);

    const [below, cast] = [integerSource(seededRandom(casting, `${invited}`)), new Map()];
    const [blank, ...others] = election.cards.slice(0, -1);
    const turns = [blank, ...others, ...(election.manifest.voteAgain ? [others[3]] : [])];
    for (const card of turns) {
      const contests = contestsOfStyle(election.manifest, card.style);
      cast.set(card, card === blank ? contests.map(blankChoice) : randomChoices(election.manifest, card, below));
      await vote(election, card, cast.get(card));
    }
    const result = await election.count();
    expectRepeatedCount(election, cast, result);
    expect(result.contests[0].units).toHaveLength(2);
    const superseded = turns.length - cast.size;
    expect(await election.verify()).toMatchObject({ ok: true, ballots: 6, superseded, blamed: [], result });
    const { lists } = await statusOf(election);
    return { election, summed: [...new Set(lists.filter(({ summed }) => summed).map(({ contest }) => contest))] };
  }

  async function voteAndCheck({ id }, card, choices) {
    await checkOnSecondDevice(site.device(), id, card, choices, await castByLinkOn(site.device(), id, card, choices));
  }

  test.each([
    ['run as services', false],
    ['visit', true],
  ])('is counted by link, with guardians who %s', async (_, invited) => {
    const { election, summed } = await holdElection('link', invited, voteAndCheck);
    expect(summed).toEqual(['fee', 'meeting-days', 'colour', 'dinner', 'added-0']);
    expect((await checkBoard(site.call, election.id, [], site.inProcess.clock)).findings).toEqual([]);
    if (invited) expect(election.guardians.countVisits).toHaveLength(3);
  });

  test('is counted by copies with return codes', async () => {
    const { summed } = await holdElection('return-codes', false, (election, ...vote) => election.vote(...vote));
    expect(summed).toEqual([]);
  });
});

test('weights of 10,000,000,000 in all are summed in three visits, and a replacement keeps its weight', async () => {
  const election = await site.createElection({
    definition: { title: 'Shares', casting: 'link', contests: [{ ...QUESTION, by: 'both' }], minimumListSize: 1 },
    ...{ voters: rollOf([9_999_999_990, 7, 3]), invited: true, sample: true },
  });
  for (const card of election.cards) await election.vote(card, [answer('no')]);
  await site.call(OFFICIAL_ROUTES.changeRoll, election.params, {
    id: 'lost',
    add: [],
    replace: ['1', '2'],
    revoke: [],
  });
  await election.office.cardsIssued('lost');
  await election.vote((await election.office.cards('lost').next()).value, [answer('yes')]);
  election.guardians.lose('guardian-1');

  const result = await election.count();
  expect(election.guardians.countVisits).toEqual(['guardian-2', 'guardian-3', 'guardian-2']);
  expect(result.contests[0].total).toMatchObject({ yes: 9_999_999_990, no: 10, byHeads: { yes: 1, no: 2 } });
  expect(await election.verify()).toMatchObject({ ok: true, superseded: 1, blamed: [], result });
});

describe('a weight that few ballots share', () => {
  const units = ['north', 'south', 'isle'].map((id) => ({ id, groups: [id] }));
  const CHAIR = { ...COUNCIL, id: 'chair', kind: 'ranked', method: 'irv', seats: 1 };
  const contests = [QUESTION, CHAIR, { ...QUESTION, id: 'heads', by: 'heads' }];
  // North has 1, 1, 5, 5. South has 1, 1, 1, 5. The isle has 1, 1, 9, 9.
  const voters = rollOf([1, 1, 1, 1, 1, 1, 5, 1, 9, 5, 5, 9], ['north', 'south', 'isle']);

  /** With `rare`, only one of the two voters with a weight of 9 votes. */
  async function voted({ rare, invited = false, exactTotals = false }) {
    const definition = { title: 'Shares', casting: 'link', contests, units, reportByUnit: true, minimumListSize: 2 };
    const election = await site.createElection({
      definition: { ...definition, exactTotals },
      ...{ voters, invited, sample: true },
    });
    const [below, cast] = [integerSource(seededRandom('rare')), new Map()];
    for (const card of election.cards.slice(0, rare ? -1 : undefined)) {
      cast.set(card, randomChoices(election.manifest, card, below));
      await election.vote(card, cast.get(card));
    }
    return { election, cast };
  }

  const placesOf = ({ contests: counted }) =>
    counted.map(({ units: own, pools }) => [...own.map(({ unit }) => unit), ...pools.map((pool) => pool.units.join())]);
  const APART = ['north', 'south', 'isle'];

  test('is pooled with a unit that has it too, and needs no consent', async () => {
    const { election, cast } = await voted({ rare: false });
    const result = await election.count();
    expectRepeatedCount(election, cast, result);
    expect(placesOf(result)).toEqual([['isle', 'north,south'], ['isle', 'north,south'], APART]);
    expect((await statusOf(election)).lists.filter(({ small }) => small)).toEqual([]);
  });

  test('keeps all of its contest shut, until officials open or withhold it', async () => {
    const { election, cast } = await voted({ rare: true });
    const { office, params } = election;
    await office.call(OFFICIAL_ROUTES.close, params, {});
    const isOpen = ({ decryptedBy }) => decryptedBy.length >= election.manifest.quorum;
    await office.until('the other lists', ({ status }) => status.lists.filter(isOpen).length === 3);
    await site.clock.advance(60_000);
    const small = { small: true, ballots: 11, rareWeights: 1, decryptedBy: [] };
    expect((await statusOf(election)).lists.filter(({ contest }) => contest !== 'heads')).toMatchObject([small, small]);

    await office.call(OFFICIAL_ROUTES.consent, params, { subject: 'small-list', list: 1 });
    await office.call(OFFICIAL_ROUTES.withhold, params, { list: 0 });
    const { result, lists } = (await office.until('the result', hasEnded)).status;
    expect([result.withheld, lists[0].decryptedBy]).toEqual([[{ contest: 'question', ballots: 11 }], []]);
    expect(result.contests[0].total).toMatchObject(repeatedCount(election, cast, election.manifest.contests[1]));
    const report = await election.verify();
    expect([report.ok, remarksOf(report)]).toEqual([true, expect.arrayContaining(['rare-weights'])]);
  });

  test('is opened by guardians who visit only once a quorum of them, told why, agree', async () => {
    const { election, cast } = await voted({ rare: true, invited: true });
    await election.office.close();
    const asked = [];
    const agrees = ({ subject, message }) => !(subject.includes('small-list') && asked.push(message));
    for (const id of ['guardian-1', 'guardian-2'])
      await election.guardians.get(id).visit({ until: () => false, agrees });
    expect(asked).toEqual(Array(2).fill(expect.stringContaining('1 of them has a weight that is on fewer than 2')));
    expect((await statusOf(election)).lists[0]).toMatchObject({ decision: null, decryptedBy: [] });

    const [{ status }] = await Promise.all([election.office.until('the result', hasEnded), election.guardians.count()]);
    expectRepeatedCount(election, cast, status.result);
    expect(placesOf(status.result)).toEqual([[APART.join()], [APART.join()], APART]);
    expect(await election.verify()).toMatchObject({ ok: true, blamed: [] });
  });

  test('is withheld only once guardians who visit, told how many ballots are lost, and the registrar confirm it', async () => {
    const { election } = await voted({ rare: true, invited: true });
    const { office, params, guardians } = election;
    await office.close();
    site.party('registrar').crash();
    for (const list of [0, 1]) await office.call(OFFICIAL_ROUTES.withhold, params, { list });
    const asked = [];
    const agrees = ({ subject, message }) => !subject.includes('withhold-list') || asked.push(message) > 0;
    for (const id of ['guardian-1', 'guardian-2', 'guardian-1'])
      await guardians.get(id).visit({ until: ({ idle }) => idle, agrees });
    expect(asked).toEqual(Array(4).fill(expect.stringContaining('Its 11 ballots will not be counted')));
    await site.clock.advance(60_000);
    expect((await statusOf(election)).result).toBeNull();

    await site.clock.until(site.party('registrar').start());
    const { result } = (await office.until('the result', hasEnded)).status;
    expect(result.withheld.map(({ contest }) => contest)).toEqual(['question', 'chair']);
    expect(await election.verify()).toMatchObject({ ok: true, blamed: [] });
  });

  test('is opened unasked with exact totals, of which the verifier warns', async () => {
    const { election, cast } = await voted({ rare: true, exactTotals: true });
    await election.office.call(OFFICIAL_ROUTES.close, election.params, {});
    const { result } = (await election.office.until('the result', hasEnded)).status;
    expectRepeatedCount(election, cast, result);
    expect(placesOf(result)).toEqual([APART, APART, APART]);
    expect(remarksOf(await election.verify())).toContain('exact-totals');
  });
});
