import { afterAll, beforeAll, expect, test } from 'vitest';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { startInProcess } from './installation.ts';

const voter = (id) => ({ id, name: `Latecomer ${id}`, email: '', group: '' });
const refusedAs = (refused, text = '') => ({ refusal: { refused, message: expect.stringContaining(text) } });

let site, election;
beforeAll(async () => {
  site = await startInProcess();
  election = await site.createElection({ definition: 'referendum', voters: 6 });
});
afterAll(() => site?.stop());

const send = (change) => site.call(OFFICIAL_ROUTES.changeRoll, election.params, change);
const cardsOf = async (change, page = {}) =>
  (await site.call(OFFICIAL_ROUTES.cards, { ...election.params, change, ...page })).cards;
const oversee = () => site.call(OFFICIAL_ROUTES.oversee, election.params);

async function outcomeOf(id) {
  const { issuing } = await election.office.cardsIssued(id);
  return { ...issuing.changes.find((change) => change.id === id), delivered: await cardsOf(id) };
}

const apply = (change) => send(change).then(() => outcomeOf(change.id));

test('gives late voters a card, once however often it is asked', async () => {
  const change = { id: 'late', add: [voter('x'), voter('y')] };
  await Promise.all([send(change), send(change)]);
  const { delivered, issued } = await outcomeOf('late');
  expect([issued, delivered.map((each) => each.voter)]).toEqual([2, change.add]);
  await election.vote(delivered[0].card);
  expect((await apply(change)).delivered).toEqual(delivered);
  expect(await cardsOf('late', { from: 1, limit: 1 })).toEqual([delivered[1]]);
  expect((await oversee()).status.cards.live).toBe(8);
});

test.each([
  [{ id: 'late', add: [voter('z')] }, 'conflict', 'another change with the id "late"'],
  [{ id: 'bad', add: [voter('z'), voter('z')] }, 'malformed', '"z" twice'],
  [{ id: 'bad', replace: ['1'], revoke: ['1'] }, 'malformed', '"1" twice'],
  [{ id: 'bad', add: [voter('z'), voter('1')] }, 'conflict', '"1" is on the roll already'],
  [{ id: 'bad', add: [voter('z')], revoke: ['nobody'] }, 'not-found', '"nobody" is not on the roll'],
])('refuses a change whole: %j', async (change, code, cause) => {
  await expect(send(change)).rejects.toMatchObject(refusedAs(code, cause));
  expect((await oversee()).issuing.changes.map(({ id }) => id)).toEqual(['first', 'late']);
});

test('replaces and revokes unused cards in one entry, and leaves used ones alone', async () => {
  const [one, two, three, four] = election.cards;
  await Promise.all([two, four].map((card) => election.vote(card)));
  const before = (await oversee()).status.entries;
  const { delivered, remarks } = await apply({ id: 'lost', replace: ['1', '2'], revoke: ['3', '4'] });
  expect(remarks).toEqual([
    'The voter "2" (Voter 2) has voted, and got no new card.',
    'The voter "4" (Voter 4) has voted, and no card was revoked.',
  ]);
  expect((await oversee()).status).toMatchObject({ entries: before + 1, cards: { live: 7, revoked: 2, void: 0 } });
  expect(delivered.map((each) => each.voter.id)).toEqual(['1']);
  for (const card of [one, three]) await expect(election.vote(card)).rejects.toMatchObject(refusedAs('revoked-card'));
  await election.vote(delivered[0].card);
  expect((await cardsOf('first')).map((each) => each.voter.id)).toEqual(['2', '4', '5', '6']);
  expect(await apply({ id: 'regret', replace: ['3'] })).toMatchObject({
    delivered: [],
    remarks: ['The voter "3" (Voter 3) was struck off before, and got no new card.'],
  });
});

test('holds a replacement back while too few guardians have seen it', async () => {
  for (const id of ['guardian-3', 'guardian-4']) site.machine(id).freeze(10_000);
  await send({ id: 'unseen', replace: ['5'] });
  const seen = await election.office.until('the entry', ({ issuing }) => issuing?.changes.at(-1).issued === 1);
  expect(seen.issuing.changes.at(-1).stage).toBe('issuing');
  await expect(cardsOf('unseen')).rejects.toMatchObject(refusedAs('out-of-turn'));
  expect((await outcomeOf('unseen')).delivered).toHaveLength(1);
});

test('the record of all these changes verifies', async () => {
  await election.count();
  expect(await election.verify()).toMatchObject({ ok: true, ballots: 4, blamed: [] });
});
