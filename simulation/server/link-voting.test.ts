/** The ballot box of voting by link. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient, withHeaders } from '@tabella/shared/api/client';
import { LINK_ROUTES } from '@tabella/shared/api/link';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { readCheckpoint } from '@tabella/shared/board/checkpoint';
import { makeBallot } from '@tabella/shared/casting/link/ballot';
import { sleep } from '@tabella/shared/clock';
import { marksOf } from '@tabella/shared/contests/contest';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { seededRandom } from '@tabella/shared/crypto/random';
import { accepted } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { outcomeOf } from '../../e2e/accounts/person.ts';
import { startInProcess } from '../installation.ts';
import { StagedElection } from './staged-election.ts';

const random = seededRandom('ballots');
let installation, call, clock, election, params, cards;
/** Stands between the server and the registrar's locks. */
let onLock;
let onWrite;

/** A voter who sends ballots without the session's own care. */
async function voterWith(card, of = election) {
  const { login } = await of.logIn(card);
  const own = createClient(withHeaders(installation.transport, () => ({ authorization: `Bearer ${login.session}` })));
  const marks = login.election.manifest.contests.map((contest) =>
    accepted(marksOf(contest, { kind: 'referendum', answer: 'no' })),
  );
  return {
    standing: login.standing,
    ballot: (previous = null) => makeBallot(login.election, login.voter, marks, previous, random).ballot,
    cast: async (ballot) => (await own(LINK_ROUTES.cast, of.params, ballot)).receipt,
  };
}

const standingOf = async ({ tracker }) => (await call(LINK_ROUTES.standing, { ...params, tracker })).standing;
const size = async () => (await election.status()).entries;

async function restart(id) {
  installation.party(id).crash();
  await clock.until(installation.party(id).start());
}

beforeAll(async () => {
  const carry = (_from, _to, { path }, deliver) => (onLock && path.endsWith('/locks') ? onLock(deliver) : deliver());
  installation = await startInProcess({ guardians: 3, faults: { carry, onWrite: (...write) => onWrite?.(...write) } });
  ({ call, clock } = installation);
  election = await new StagedElection(installation, 'by-link').prepare([], { voters: 8 });
  ({ params, printed: cards } = election);
});
afterAll(() => installation?.stop());

test('a later ballot takes the place of the earlier one, across a replacement, and each keeps its cosigned receipt', async () => {
  const voter = await voterWith(cards[0]);
  expect(voter.standing).toMatchObject({ tracker: null, castAt: null, ballotsLeft: 20 });
  expect(await outcomeOf(call(LINK_ROUTES.latest, { ...params, card: cards[0].id }))).toBe('not-found');
  const ballot = voter.ballot();
  const first = await voter.cast(ballot);
  clock.step(60_000);
  const second = await voter.cast(voter.ballot(first.tracker));
  const [castAt, entries] = [toInstant(clock.now()), await size()];
  expect(await voter.cast(ballot)).toMatchObject({ tracker: first.tracker, index: first.index });
  expect(await size()).toBe(entries);
  expect([await standingOf(first), await standingOf(second)]).toEqual(['superseded', 'in-the-box']);
  expect(await outcomeOf(standingOf({ tracker: '0'.repeat(64) }))).toBe('not-found');

  await call(OFFICIAL_ROUTES.changeRoll, params, { id: 'lost', add: [], replace: ['1'], revoke: [] });
  await election.cardsIssued('lost');
  const { value: replacement } = await election.cards('lost').next();
  expect((await voterWith(replacement)).standing).toMatchObject({ tracker: second.tracker, castAt });
  expect(await outcomeOf(voter.cast(voter.ballot(second.tracker)))).toBe('revoked-card');
  const third = await election.vote(replacement);
  const { receipt: latest } = await call(LINK_ROUTES.latest, { ...params, card: cards[0].id });
  expect(latest.tracker).toBe(third.tracker);
  const { manifest, link, ballots } = await election.status();
  expect([ballots, link.superseded]).toEqual([1, 2]);
  for (const { checkpoint } of [first, latest, await call(BOARD_ROUTES.tracker, { ...params, tracker: first.tracker })])
    expect(readCheckpoint(manifest, checkpoint).registrar).toBe(true);
});

test('a ballot that cannot stand is refused before the registrar hears of it', async () => {
  const [voter, other] = [await voterWith(cards[1]), await voterWith(cards[2])];
  let locks = 0;
  onLock = (deliver) => (locks++, deliver());
  const refused = [other.ballot(), voter.ballot('0'.repeat(64)), { ...voter.ballot(), proof: voter.ballot().proof }];
  for (const [index, code] of ['forbidden', 'conflict', 'invalid-ballot'].entries())
    expect(await outcomeOf(voter.cast(refused[index]))).toBe(code);
  expect(locks).toBe(0);
  const both = await Promise.all([voter.ballot(), voter.ballot()].map((ballot) => outcomeOf(voter.cast(ballot))));
  expect([both.sort(), locks]).toEqual([['conflict', 'done'], 1]);
  onLock = undefined;
});

test('a false lock, or none, puts nothing on the board, and the same ballot is cast later', async () => {
  const voter = await voterWith(cards[2]);
  const [ballot, entries] = [voter.ballot(), await size()];
  onLock = async (deliver) => {
    const answer = await deliver();
    const { standing } = JSON.parse(Buffer.from(answer.body).toString());
    return { ...answer, body: utf8(JSON.stringify({ standing, locks: [{ lock: ballot.signature }] })) };
  };
  expect(await outcomeOf(voter.cast(ballot))).toBe('unavailable');
  onLock = undefined;
  installation.party('registrar').crash();
  expect(await outcomeOf(voter.cast(ballot))).toBe('unavailable');
  expect(await size()).toBe(entries);
  await restart('registrar');
  expect((await voter.cast(ballot)).index).toBe(entries);
});

test.each([
  ['before', 3],
  ['after', 4],
])('a crash %s the commit is followed by one entry and a receipt', async (when, card) => {
  const voter = await voterWith(cards[card]);
  const [ballot, entries] = [voter.ballot(), await size()];
  onWrite = (id, moment, what) => {
    if (id === 'server' && moment === when && what.includes('"entries"')) installation.server.crash();
  };
  await expect(voter.cast(ballot)).rejects.toThrow();
  onWrite = undefined;
  await restart('server');
  expect([(await voter.cast(ballot)).index, await size()]).toEqual([entries, entries + 1]);
});

test('a server that was set back takes no ballot until the registrar has given back those with a receipt', async () => {
  const entries = await size();
  const voter = await voterWith(cards[5]);
  const first = await voter.cast(voter.ballot());
  const second = await voter.cast(voter.ballot(first.tracker));
  const third = voter.ballot(second.tracker);
  for (const id of installation.ids) installation.party(id).crash();
  await installation.server.database.query(`
    set session_replication_role = replica;
    delete from entries where index >= ${entries};
    delete from cosignatures;
    reset session_replication_role`);
  for (const id of installation.ids.filter((each) => each !== 'registrar')) await restart(id);
  await expect(voter.cast(third)).rejects.toThrow('It waits for Registrar');
  await restart('registrar');
  expect((await voter.cast(third)).index).toBe(entries + 2);
});

test('a voter who gets no notice is told that they cast once', async () => {
  const letters = await new StagedElection(installation, 'by-letter').prepare([], { sample: false });
  const [card] = letters.printed;
  const voter = await voterWith(card, letters);
  const { tracker } = await voter.cast(voter.ballot());
  expect([voter.standing.ballotsLeft, (await voterWith(card, letters)).standing.ballotsLeft]).toEqual([1, 0]);
  expect(await outcomeOf(voter.cast(voter.ballot(tracker)))).toBe('already-voted');
});

test('the registrar puts an extension in force, and a ballot that it locked in time is not shut out by the close', async () => {
  const closesAt = toInstant(Date.parse((await election.status()).closesAt) + 3_600_000);
  await call(OFFICIAL_ROUTES.extend, params, { closesAt });
  await election.until('the extension', ({ status }) => status.closesAt === closesAt);
  clock.step(Date.parse(closesAt) - clock.now() - 60_000);
  const [voter, late] = [await voterWith(cards[6]), await voterWith(cards[7])];
  clock.step(Date.parse(closesAt) - clock.now() - 500);
  onLock = (deliver) => deliver().finally(() => sleep(clock, 3000));
  const receipt = await voter.cast(voter.ballot());
  onLock = undefined;
  expect(await outcomeOf(late.cast(late.ballot()))).toBe('closed');
  expect(await outcomeOf(call(OFFICIAL_ROUTES.consent, params, { subject: 'without-registrar' }))).toBe('forbidden');

  await election.until('the result', ({ status }) => status.phase === 'finished');
  expect(await standingOf(receipt)).toBe('in-the-box');
  expect((await installation.verifyElection(election.id)).report).toMatchObject({ ok: true, ballots: 7 });
});
