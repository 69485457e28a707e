import { describe, expect, test } from 'vitest';
import { REGISTRAR_ROUTES, RollChange } from '@tabella/shared/api/registrar';
import { ballotEntry } from '@tabella/shared/board/entries';
import { checkLocks } from '@tabella/shared/casting/link/ballot-checks';
import { linkOf, wordsAwaitedFrom } from '@tabella/shared/casting/link/state';
import { inGroupsOfFour } from '@tabella/shared/election/election';
import { fingerprintWords } from '@tabella/shared/election/fingerprint-words';
import { range } from '@tabella/shared/lists';
import { toInstant } from '@tabella/shared/schema';
import { TIMES } from '@tabella/shared/testing/parties';
import { at, voter } from '../testing/played-mail-sender.ts';
import { openWitness, playedWitness, until } from '../testing/played-witness.ts';
import { MAX_NOTICES_PER_CARD } from './ballot-locks.ts';

const CLOSES = Date.parse(TIMES.closes);
const LOCK = { lock: expect.any(String) };
const refused = (code) => expect.objectContaining({ refused: code });
const dueNow = ({ follower }) => follower.copy.read((state) => follower.handler.dueJobs(state).map(({ name }) => name));

describe('the twelve words', () => {
  test('apart, its operator is shown them, and no card comes before every guardian has confirmed too', async () => {
    const witness = await playedWitness({ apart: true });
    const { played, follower, call, approve, ready } = witness;
    await follower.pull();
    await witness.waitsFor(/^test\/words\//);
    expect(follower.waiting[0].message).toContain(fingerprintWords(played.election.fingerprint).join(' '));
    expect(wordsAwaitedFrom(played.state)).toContain('registrar');
    await approve(/words/);
    await until(() => expect(wordsAwaitedFrom(played.state)).toEqual(played.guardians));

    await call(REGISTRAR_ROUTES.changeRoll, {}, RollChange.parse({ id: 'first', add: [voter('a')] }));
    await approve(/^roll\//);
    for (const id of played.guardians.slice(1)) played.post(id, 'words-confirmation', {});
    await follower.pull();
    expect(await dueNow(witness)).toEqual([]);
    played.post(played.guardians[0], 'words-confirmation', {});
    await follower.pull();
    expect(await ready('first')).toMatchObject({ issued: 1 });
  });

  test('with the server, it confirms once officials have', async () => {
    const witness = await playedWitness();
    const { played, follower } = witness;
    await follower.pull();
    expect(await dueNow(witness)).toEqual([]);
    played.post('server', 'consent', { subject: 'words' });
    await follower.pull();
    await until(() => expect(wordsAwaitedFrom(played.state)).toEqual(played.guardians));
  });
});

describe('a lock', () => {
  test('comes after a durable notice, of which each tracker gets one', async () => {
    const { played, cardOf, ballotOf, lock, reopen, mail } = await openWitness([voter('a')]);
    const ballot = ballotOf(cardOf('a'));
    const tracker = played.trackerOf({ ballot });
    const [answer, twin] = await lock(ballot, ballot);
    expect(reopen().mailQueue.trackersNoticed(ballot.card)).toEqual([tracker]);
    expect(checkLocks(played.election, [{ ballot, ...answer }], played.random)).toEqual([undefined]);
    expect([twin, ...(await lock(ballot))]).toEqual([answer, answer]);

    const notices = await mail();
    expect(notices).toMatchObject([{ recipients: [at('a')], subject: 'A vote was sent in your name – Test election' }]);
    for (const text of [
      inGroupsOfFour(ballot.card),
      inGroupsOfFour(tracker),
      'Sent: 1 March 2027',
      'Ask them for a new link',
    ])
      expect(notices[0].text).toContain(text);
    expect(notices[0].html).not.toContain('href');
    played.offerBallot({ ballot, ...answer });
    expect(await mail()).toEqual([]);
  });

  test('is not given if the notice cannot be stored', async () => {
    const { follower, cardOf, ballotOf, lock } = await openWitness([voter('a')]);
    follower.party.store.write = () => Promise.reject(new Error('The disk is full'));
    await expect(lock(ballotOf(cardOf('a')))).rejects.toThrow('The disk is full');
  });

  test('is refused, without a notice, for each bad ballot of a batch', async () => {
    const { cardOf, ballotOf, lock, mail, cast } = await openWitness([voter('a'), voter('b')]);
    const [a, b] = [cardOf('a'), cardOf('b')];
    await cast(b);
    await mail();
    const [good, other] = [ballotOf(a), ballotOf(a)];
    const bad = [
      [{ ...good, signature: other.signature }, 'invalid-ballot'],
      [{ ...good, proof: other.proof }, 'invalid-ballot'],
      [{ ...good, card: '0'.repeat(32) }, 'unknown-card'],
      [ballotOf(a, 'f'.repeat(64)), 'conflict'],
      [ballotOf(b, null), 'conflict'],
    ];
    expect(await lock(...bad.map(([ballot]) => ballot), good)).toEqual([...bad.map(([, code]) => refused(code)), LOCK]);
    expect(await mail()).toHaveLength(1);
  });

  test('is refused from the closing time by its own clock, though the board is open', async () => {
    const { cardOf, ballotOf, lock, world } = await openWitness([voter('a')]);
    world.now = CLOSES - 1;
    expect(await lock(ballotOf(cardOf('a')))).toEqual([LOCK]);
    world.now = CLOSES;
    expect(await lock(ballotOf(cardOf('a')))).toEqual([refused('closed')]);
  });

  test('is given for only so many ballots of a card that never reach the board', async () => {
    const { cardOf, ballotOf, lock } = await openWitness([voter('a')]);
    const card = cardOf('a');
    const ballots = range(MAX_NOTICES_PER_CARD + 1).map(() => ballotOf(card));
    expect(await lock(...ballots)).toEqual([...ballots.slice(1).map(() => LOCK), refused('card-locked')]);
    expect(await lock(ballots[0], ballots.at(-1))).toEqual([LOCK, refused('card-locked')]);
  });

  test.each([
    ['a voter with an address', {}, at('a'), true],
    ['a voter without one', {}, '', false],
    ['a voter without one who signs on', { delivery: 'sign-on' }, '', false],
    ['a letter to a voter with an address', { delivery: 'print' }, at('a'), false],
    ["a sample's voter", { sample: true }, '', true],
  ])('for a second ballot of %s', async (_, overrides, email, again) => {
    const { cardOf, cast } = await openWitness([voter('a', { email })], { overrides });
    const card = cardOf('a');
    expect(card.locked.once).toBe(again ? undefined : true);
    expect([await cast(card), await cast(card)]).toEqual([
      expect.any(String),
      again ? expect.any(String) : refused('already-voted'),
    ]);
  });
});

test('it follows no board with a ballot that it did not lock', async () => {
  const { played, follower, unfolded, cardOf, ballotOf, lock } = await openWitness([voter('a')]);
  const [answer] = await lock(ballotOf(cardOf('a')));
  unfolded.push(ballotEntry(played.manifest, { ballot: ballotOf(cardOf('a')), ...answer }));
  await expect(follower.pull()).rejects.toThrow('did not lock');
  expect(follower.status.size).toBe(played.texts.length);
});

test('a ballot whose notice a restore has lost gets one from the board', async () => {
  const { played, cardOf, mail } = await openWitness([voter('a')]);
  const tracker = played.trackerOf(played.vote(cardOf('a')));
  expect(await mail()).toMatchObject([{ text: expect.stringContaining(inGroupsOfFour(tracker)) }]);
});

describe('an extension', () => {
  const closesAt = toInstant(CLOSES + 3_600_000);

  test.each([false, true])('is in force with its consent (apart: %s)', async (apart) => {
    const { played, follower, approve, world, cardOf, cast } = await openWitness([voter('a')], { apart });
    played.post('server', 'extension', { closesAt });
    await follower.pull();
    if (apart) await approve(/^test\/extension\//);
    await until(() => expect(played.state.closesAt).toBe(closesAt));
    world.now = CLOSES;
    expect(await cast(cardOf('a'))).toEqual(expect.any(String));
  });

  test('gets none after the closing time', async () => {
    const witness = await openWitness([voter('a')]);
    witness.world.now = CLOSES;
    witness.played.post('server', 'extension', { closesAt });
    await witness.follower.pull();
    expect(await dueNow(witness)).toEqual([]);
  });
});

describe('the close', () => {
  const closed = ({ played }) => until(() => expect(played.state.registrarClosed).toBe(true));

  test('names the box at the closing time by its own clock, and erases the start codes', async () => {
    const witness = await openWitness([voter('a')], { apart: true });
    const { played, follower, world, register } = witness;
    await witness.cast(witness.cardOf('a'));
    world.now = CLOSES - 5000;
    played.close();
    await follower.pull();
    await until(async () => expect(await dueNow(witness)).toEqual([]));
    expect([played.state.registrarClosed, register.store.isErased('first')]).toEqual([false, true]);
    world.now = CLOSES;
    follower.wake();
    await closed(witness);
    expect(linkOf(played.state).closeSeenAt).toBe(toInstant(CLOSES - 5000));
  });

  test('by officials, early, needs no more consent where it runs with the server', async () => {
    const witness = await openWitness([voter('a')]);
    witness.played.close(TIMES.opens);
    await witness.follower.pull();
    await closed(witness);
  });

  test.each([
    ['by officials, apart', true, TIMES.opens],
    ['that claims to be on time', false, TIMES.closes],
  ])('%s, waits for its operator even after the closing time', async (_, apart, claimed) => {
    const witness = await openWitness([voter('a')], { apart });
    const { played, follower, world } = witness;
    played.close(claimed);
    await follower.pull();
    await witness.waitsFor(/^test\/early-close$/);
    world.now = CLOSES;
    const [job] = await follower.copy.read((state) =>
      follower.handler.dueJobs(state).filter(({ name }) => name === 'cards'),
    );
    expect([job.needs.subject, played.state.registrarClosed]).toEqual(['test/early-close', false]);
    await witness.approve(/early-close/);
    await closed(witness);
  });
});

test('once restored, it locks, cosigns and closes only with consent', async () => {
  const witness = await openWitness([voter('a')]);
  const { played, follower, world, cardOf, cast } = witness;
  await follower.party.rollback.note('restored');
  await expect(cast(cardOf('a'))).rejects.toMatchObject({ refusal: { refused: 'needs-consent' } });
  expect(follower.status.cosignature).toBeNull();
  world.now = CLOSES;
  played.close();
  await follower.pull();
  await until(async () => expect(await dueNow(witness)).toEqual(['cards']));
  await witness.waitsFor(/^restored\//);
  expect([played.state.registrarClosed, witness.register.links.length]).toEqual([false, 1]);
  await witness.approve(/^restored\//);
  await until(() => expect(played.state.registrarClosed).toBe(true));
  expect(follower.status.cosignature).not.toBeNull();
});
