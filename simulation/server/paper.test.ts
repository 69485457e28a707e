import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { ENVELOPE_ROUTES } from '@tabella/shared/api/envelopes';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { PAPER_ROUTES } from '@tabella/shared/api/paper';
import { RULING_ROUTES } from '@tabella/shared/api/rulings';
import { startInProcess } from '../installation.ts';
import { SCHEMES } from '../schemes.ts';

const candidates = ['ann', 'bo', 'cy'].map((id) => ({ id, name: id }));
const FEE = { id: 'fee', kind: 'referendum', title: 'Raise the fee?' };
const CHAIR = { id: 'chair', kind: 'ranked', method: 'irv', title: 'Chair', candidates };
const VENUE = { id: 'venue', kind: 'star', title: 'Venue', candidates };
const answers = (yes, no) => Object.entries({ yes, no }).map(([id, count]) => ({ id, counts: [count] }));
const YES = { kind: 'referendum', answer: 'yes' };
const FOR_ANN = { kind: 'ranked', ranking: ['ann'] };

let installation;
beforeAll(async () => {
  installation = await startInProcess({ auditors: 2, laptops: 3 });
});
afterAll(() => installation.stop());

async function create({ voters, invited, ...rules }) {
  const definition = { title: 'Club', languages: ['en'], paper: {}, ...rules };
  const election = await installation.createElection({ definition, voters, invited, sample: true });
  const call = (route, body, params = {}) => installation.call(route, { ...election.params, ...params }, body);
  return {
    ...election,
    call,
    status: () => call(BOARD_ROUTES.status),
    record: (id, ...ids) => call(ENVELOPE_ROUTES.record, { id, voters: ids.map(String) }),
    enter: (source, contests, more) => call(PAPER_ROUTES.enter, { source, contests, ...more }),
  };
}

const madeUp = (weights) =>
  weights.map((weight, index) => ({ id: `${index + 1}`, name: `Voter ${index + 1}`, email: '', group: '', weight }));

const ONE_VOTE_EACH = SCHEMES.filter(({ weighted }) => !weighted);

describe.each(ONE_VOTE_EACH)('paper beside votes by $casting, guardians away: $guardiansAway', (scheme) => {
  test('envelopes raise the bound, and whole ballots are counted with the rest', async () => {
    const { guardiansAway: invited, ...terms } = scheme;
    const onions = terms.suite === 'post-quantum' && { tripWires: 2 };
    const election = await create({ ...terms, ...onions, invited, voters: 13, contests: [FEE, CHAIR, VENUE] });
    const { call, record, enter, office } = election;
    for (const card of election.cards.slice(0, 5))
      await election.vote(card, [YES, FOR_ANN, { kind: 'star', scores: [5, 0, null] }]);
    await call(OFFICIAL_ROUTES.changeRoll, { id: 'hall', revoke: ['6'], paper: true });
    await call(OFFICIAL_ROUTES.changeRoll, { id: 'left', revoke: ['13'] });
    await office.until('both changes', ({ status }) => status.cards.revoked === 2);
    await expect(record('early', 7)).rejects.toThrow('Voting has not closed');

    await call(OFFICIAL_ROUTES.close, {});
    // Only guardians who visit leave time between the close and the count.
    const late = invited ? 4 : 5;
    if (!invited) await office.until('the result', ({ status }) => status.result !== null);
    expect(await record('before', 6, 7)).toEqual({ onBoard: true });
    const online = await election.count();
    await expect(record('twice', 8, 7)).rejects.toThrow('"7" (Voter 7) has had an envelope checked already');
    await expect(record('online', 8, 1)).rejects.toThrow('"1" (Voter 1) has voted online');
    await expect(record('gone', 13)).rejects.toThrow('struck off');
    await expect(record('pile', 8, 8)).rejects.toThrow('twice');

    const sheets = [
      { contest: 'fee', valid: 6, totals: answers(0, 6) },
      {
        contest: 'chair',
        valid: 6,
        ballots: [
          { count: 2, ranking: ['cy', 'bo'] },
          { count: 4, ranking: ['bo'] },
        ],
      },
      { contest: 'venue', valid: 5, blank: 1, ballots: [{ count: 5, scores: [0, 1, null] }] },
    ];
    await expect(enter('Post', sheets)).rejects.toThrow('6 paper ballots. Only 2');
    for (let times = 0; times < 2; times++) await record('after', 8, 9, 10, 11);
    expect((await election.status()).result).toEqual(online);
    const { voters } = await call(ENVELOPE_ROUTES.list);
    expect(voters.filter(({ id }) => id.startsWith('1')).map(({ id, status }) => `${id} ${status}`)).toEqual([
      '1 voted',
      '10 checked',
      '11 checked',
      '12 not-voted',
      '13 struck-off',
    ]);

    for (let times = 0; times < 2; times++) await enter('Post', sheets);
    const { result, decisiveRulings, envelopes } = await election.status();
    expect(envelopes[0]).toMatchObject({ contest: 'fee', envelopes: 6, added: 5, afterCount: late });
    expect(result.contests.map(({ total, electorate }) => [total, electorate])).toEqual(
      online.contests.map(({ total, electorate }) => [total, electorate]),
    );
    expect(result.contests.map(({ combined }) => combined)).toMatchObject([
      { yes: 5, no: 6, outcome: 'rejected', turnout: { eligible: 13, absent: 2 } },
      { winners: ['bo'], stages: [{ votes: ['5', '4', '2'] }, { votes: ['5', '6', '0'] }] },
      { candidates: [{ total: 25 }, { total: 5 }, { total: 0 }], turnout: { valid: 10, blank: 1 } },
    ]);
    expect(decisiveRulings).toMatchObject([
      { ruling: 0, lateEnvelopes: late },
      { ruling: 1, seated: ['bo'], lateEnvelopes: late },
    ]);
    const { failures, remarks } = await election.verify();
    expect(failures).toEqual([]);
    expect(remarks).toContainEqual(expect.objectContaining({ kind: 'late-envelopes', level: 'warning', voters: late }));
    expect(remarks).toContainEqual(expect.objectContaining({ kind: 'decisive-envelopes', contests: ['chair'] }));
  });
});

test('whoever voted by link is stopped, though their card was replaced since', async () => {
  const election = await create({ casting: 'link', voters: 6, contests: [FEE] });
  for (const card of election.cards.slice(0, 5)) await election.vote(card, [YES]);
  await election.call(OFFICIAL_ROUTES.changeRoll, { id: 'lost', replace: ['1', '6'] });
  await election.office.until('the new cards', ({ status }) => status.cards.revoked === 2);
  await election.count();
  await expect(election.record('again', 1)).rejects.toThrow('has voted online');
  expect(await election.record('last', 6)).toEqual({ onBoard: true });
});

test('a member is stopped if their proxy has voted for them, and not for the proxy’s own vote', async () => {
  const voters = madeUp(Array(8).fill(undefined)).map((voter) => ({ ...voter, proxy: { 1: '3', 2: '3' }[voter.id] }));
  const election = await create({ casting: 'link', proxies: { cap: 2 }, voters, contests: [FEE] });
  const { cards } = await election.call(OFFICIAL_ROUTES.cards, undefined, { change: 'first' });
  expect(cards.filter(({ proxy }) => proxy).map(({ voter }) => voter.id)).toEqual(['1', '2']);
  for (const { voter, card } of cards) if (voter.id !== '2') await election.vote(card, [YES]);
  await election.count();
  await expect(election.record('held', 1)).rejects.toThrow('has voted online');
  expect(await election.record('unused', 2)).toEqual({ onBoard: true });
});

test('by weight, paper is bounded by the weights of its voters, and asks before it can show a vote', async () => {
  const election = await create({
    casting: 'link',
    exactTotals: true,
    voters: madeUp(['1', '1', '1', '1', '1', '0.5', '0.5', '1.5', '2', '4', '9']),
    contests: [{ ...FEE, by: 'both' }, CHAIR, { ...FEE, id: 'hours', by: 'heads' }],
  });
  const { call, enter } = election;
  for (const card of election.cards.slice(0, 5)) await election.vote(card, [YES, FOR_ANN, YES]);
  await election.count();
  await election.record('post', 6, 7, 8, 9, 10);

  // Whole weights are halves here, so these voters weigh 17.
  const weight = (valid, totals = []) => ({ withoutCard: 0, valid, blank: 0, invalid: 0, totals });
  const fee = (yes, no) => ({
    contest: 'fee',
    valid: 5,
    totals: answers(2, 3),
    weight: weight(yes + no, answers(yes, no)),
  });
  const sheets = [
    fee(2, 15),
    {
      contest: 'chair',
      valid: 5,
      weight: weight(17),
      ballots: [
        { count: 15, ranking: ['bo'] },
        { count: 2, ranking: ['ann'] },
      ],
    },
    { contest: 'hours', valid: 5, totals: answers(1, 4), weight: weight(17) },
  ];
  const accepted = { acceptExposure: true };
  await expect(enter('Post', [fee(3, 15)], accepted)).rejects.toThrow(
    '5 valid ballots cannot weigh 9.0. By the roll, it must be exactly 8.5',
  );
  await expect(enter('Post', [fee(1, 16)], accepted)).rejects.toThrow('2 votes for "yes" cannot weigh 0.5');
  await expect(enter('Post', [{ ...fee(2, 15), weight: undefined }], accepted)).rejects.toThrow('has weights');
  await expect(enter('Post', sheets)).rejects.toThrow('can show how those voters voted');
  const alone = { ...fee(2, 15), type: 'paper', source: 'Post', withoutCard: 0, blank: 0, invalid: 0 };
  await expect(call(OFFICIAL_ROUTES.rule, alone)).rejects.toThrow('for a whole source');
  expect((await election.status()).result.rulings).toEqual([]);

  await enter('Post', sheets.slice(0, 2), accepted);
  await call(RULING_ROUTES.noPaperVotes, { contests: ['hours'] });
  await enter('Post', sheets);
  const { result } = await election.status();
  const participation = { weight: { eligible: 45, cast: 27 }, heads: { eligible: 11, cast: 10 } };
  expect(result.contests.map(({ combined }) => combined)).toMatchObject([
    { yes: 12, no: 15, byHeads: { yes: 7, no: 3 }, outcome: 'rejected', participation },
    { winners: ['bo'], stages: [{ votes: ['12', '15', '0'] }], participation },
    { yes: 6, no: 4, outcome: 'accepted', participation },
  ]);
  const { failures, remarks } = await election.verify();
  expect(failures).toEqual([]);
  expect(remarks).toContainEqual(expect.objectContaining({ kind: 'paper-rare-weights', contests: ['fee', 'chair'] }));
});

test('where contests have their own voters, each is bounded by the envelopes of those', async () => {
  const roof = { ...FEE, id: 'roof', eligible: [{ column: 'House', has: 'any', values: ['A'] }] };
  const voters = madeUp(['1', '1', '1', '1', '1', '2', '7']).map((voter) => ({
    ...voter,
    fields: { House: [voter.weight === '7' ? 'B' : 'A'] },
  }));
  const election = await create({ casting: 'link', exactTotals: true, voters, contests: [FEE, roof] });
  for (const card of election.cards.slice(0, 5)) await election.vote(card, [YES, YES]);
  await election.count();
  await election.record('post', 6, 7);
  const enter = (contest, valid, no) => {
    const weight = { withoutCard: 0, valid: no, blank: 0, invalid: 0, totals: answers(0, no) };
    return election.enter('Post', [{ contest, valid, weight }], { acceptExposure: true });
  };
  await expect(enter('roof', 2, 9)).rejects.toThrow('2 paper ballots. Only 1');
  await expect(enter('roof', 1, 7)).rejects.toThrow('must be exactly 2');
  await enter('roof', 1, 2);
  await enter('fee', 2, 9);
  const { failures, result } = await election.verify();
  expect(failures).toEqual([]);
  expect(result.contests.map(({ combined }) => combined.outcome)).toEqual(['rejected', 'accepted']);
});

test('few ballots, alone or as a correction, are published only on the officials’ word, by either route', async () => {
  const election = await create({ casting: 'link', voters: 11, contests: [FEE] });
  const { call, enter } = election;
  for (const card of election.cards.slice(0, 5)) await election.vote(card, [YES]);
  await election.count();
  await election.record('post', 6, 7, 8, 9, 10, 11);
  const fee = (valid) => ({ contest: 'fee', withoutCard: 0, valid, blank: 0, invalid: 0, totals: answers(valid, 0) });
  const rule = (valid, params?) => call(OFFICIAL_ROUTES.rule, { type: 'paper', source: 'Post', ...fee(valid) }, params);
  const warnings = async () => (await election.verify()).remarks.map(({ kind }) => kind);

  await expect(rule(4)).rejects.toThrow(/fewer than 5 ballots.*\?acceptExposure=true/);
  await rule(5);
  expect(await warnings()).not.toContain('small-paper');
  await expect(rule(6, { replaces: 1 })).rejects.toThrow('the difference can show');
  await expect(enter('Post', [{ ...fee(6), replaces: 1 }])).rejects.toThrow('the difference can show');
  await rule(0, { replaces: 1 });
  await expect(enter('Post, again', [fee(6)])).rejects.toThrow('the difference can show');
  await rule(6, { replaces: 2, acceptExposure: 'true' });
  expect(await warnings()).toContain('small-paper');
});
