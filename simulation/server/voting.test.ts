import { afterAll, beforeAll, expect, test } from 'vitest';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { BallotBuilder } from '@tabella/shared/casting/return-codes/ballot-builder';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { seededRandom, systemRandom } from '@tabella/shared/crypto/random';
import { drawCode } from '@tabella/shared/election/typed-codes';
import { toInstant } from '@tabella/shared/schema';
import { deviceFor, outcomeOf } from '../../e2e/testing/device.ts';
import { startInProcess } from '../installation.ts';

const candidates = ['a', 'b', 'c'].map((id) => ({ id, name: `Candidate ${id}` }));
const definition = {
  title: 'Test',
  contests: [
    { id: 'question', kind: 'referendum', title: 'Question' },
    { id: 'board', kind: 'choose', title: 'Board', seats: 2, candidates },
  ],
};
const [YES, NO, A_AND_B] = [[[0]], [[1]], [[0, 1]]];

let installation, election, unused;
beforeAll(async () => {
  installation = await startInProcess();
  election = await installation.createElection({ definition, voters: 6 });
  unused = [...election.cards];
});
afterAll(() => installation?.stop());

async function nextDevice() {
  const card = unused.pop();
  return { card, device: await deviceFor(installation, election, card) };
}

test("a device that encrypts another choice gets that choice's code, and cannot confirm by itself", async () => {
  const { card, device } = await nextDevice();
  const built = device.build(NO, A_AND_B);
  const [code] = device.codes(built, await device.send(built.ballot));
  expect(code).toBe(card.returnCodes[0][0][1]);
  expect(code).not.toBe(card.returnCodes[0][0][0]);

  expect(await outcomeOf(device.send(device.build(YES, A_AND_B).ballot))).toBe('card-locked');
  expect(await outcomeOf(device.confirm(built.ballot, { code: drawCode('confirmation', systemRandom) }))).toBe(
    'wrong-confirmation',
  );
  expect(
    await outcomeOf(
      installation.call(BOARD_ROUTES.tracker, { ...election.params, tracker: device.tracker(built.ballot) }),
    ),
  ).toBe('not-found');
});

test('refused ballots change nothing: the card then votes', async () => {
  const [{ card, device }, { device: neighbour }] = [await nextDevice(), await nextDevice()];
  const other = await installation.createElection({ definition, voters: 1 });
  const foreign = (await deviceFor(installation, other, other.cards[0])).build(YES, A_AND_B).ballot;
  const copied = neighbour.build(YES, A_AND_B).ballot;
  const own = device.build(YES, A_AND_B).ballot;
  const refused = {
    'a repeated option': device.build(YES, [[1, 1]]).ballot,
    'an option of another field': device.build([[3]], [[1, 2]]).ballot,
    "another card's ballot": { ...copied, card: card.id },
    "another election's ballot": { ...foreign, card: card.id },
    'a short vote': { ...own, vote: toBase64Url(new Uint8Array(32)) },
  };
  for (const [what, ballot] of Object.entries(refused))
    expect(await outcomeOf(device.send(ballot)), what).toBe('invalid-ballot');
  expect(await outcomeOf(device.send(copied))).toBe('forbidden');
  expect(await outcomeOf(device.confirm(own))).toBe('conflict');
  expect((await election.vote(card)).finalisationCode).toBe(card.finalisationCode);
});

test('a guardian that hangs does not hold up a vote, and is waited for when the voter asks again', async () => {
  const { device } = await nextDevice();
  const { ballot } = device.build(YES, A_AND_B);
  void installation.machine('guardian-4').freeze(4000);
  const first = await device.send(ballot);
  expect(installation.machine('guardian-4').frozen).toBe(true);
  expect([first.length, (await device.send(ballot)).length]).toEqual([3, 4]);
});

test('opens and closes on schedule, with an extension, and refuses what comes early or late', async () => {
  const timed = await installation.createElection({ definition, voters: 2, open: false });
  const [first, second] = await Promise.all(timed.cards.map((card) => deviceFor(installation, timed, card)));
  const [sent, late] = [first, second].map((device) => device.build(YES, A_AND_B).ballot);
  expect(await outcomeOf(first.send(sent))).toBe('not-open');
  await timed.office.open();
  await first.send(sent);

  const closesAt = toInstant(Date.parse(timed.manifest.closesAt) + 3_600_000);
  await installation.call(OFFICIAL_ROUTES.extend, timed.params, { closesAt });
  await timed.office.until('the extension', (seen) => seen.status.closesAt === closesAt);
  await installation.call(OFFICIAL_ROUTES.close, timed.params, {});
  expect([await outcomeOf(first.confirm(sent)), await outcomeOf(second.send(late))]).toEqual(['closed', 'closed']);
  expect((await timed.count()).ballots).toBe(0);

  const now = installation.clock.now();
  const times = { opensAt: toInstant(now), closesAt: toInstant(now + 10_000) };
  const scheduled = await installation.createElection({
    definition: { ...definition, ...times },
    voters: 0,
    open: false,
  });
  const { status: ended } = await scheduled.office.until('the result', (seen) => seen.status.result !== null);
  expect(ended.closedAt >= scheduled.definition.closesAt).toBe(true);
  expect((await scheduled.verify()).warnings.join()).not.toContain('early');
});

test('randomness that is on the board is refused before any lock, even if the database has lost its claim', async () => {
  const [{ device: first }, { card, device: second }] = [await nextDevice(), await nextDevice()];
  const marks = [YES, A_AND_B].map((fields) => ({ fields, writeIns: [] }));
  const [boarded, repeated] = [first, second].map(
    ({ login }) => new BallotBuilder(login.election, login.voter, seededRandom('stuck')).release(marks).ballot,
  );
  await first.send(boarded);
  await first.confirm(boarded);
  await installation.server.database.query(`delete from used_randomness where card = '${boarded.card}'`);
  await expect(second.send(repeated)).rejects.toThrow('seen on another card');
  expect((await election.vote(card)).finalisationCode).toBe(card.finalisationCode);
});

test('a ballot is refused from the closing time on, before the board has the entry that closes it', async () => {
  const { clock } = installation;
  const closesAt = toInstant(clock.now() + 60_000);
  const timed = await installation.createElection({ definition: { ...definition, closesAt }, voters: 1 });
  const device = await deviceFor(installation, timed, timed.cards[0]);
  clock.step(Date.parse(closesAt) - clock.now());
  expect(await outcomeOf(device.send(device.build(YES, A_AND_B).ballot))).toBe('closed');
  expect((await installation.call(BOARD_ROUTES.status, timed.params)).phase).toBe('open');
});
