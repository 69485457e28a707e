import { describe, expect, it } from 'vitest';
import { ballotEntry } from '../../board/entries.ts';
import { marksOf } from '../../contests/contest.ts';
import { portableBackend } from '../../crypto/backend.ts';
import { fromBase64Url, fromUtf8, toBase64Url, toHex, utf8 } from '../../crypto/bytes.ts';
import { seededRandom } from '../../crypto/random.ts';
import { decodeCard, encodeCard } from '../../election/public-card.ts';
import { accepted, fail, RefusedError } from '../../refusal.ts';
import { answer, picks } from '../../testing/parties.ts';
import { openOnions } from '../../testing/played-onions.ts';
import { memoryStorage } from '../../voting/device-store.ts';
import { encodeAudit, readAudit, unpackMarks } from './audit-code.ts';
import { OnionSession } from './onion-session.ts';
import { auditBallot, lookUpBallot } from './second-device.ts';

const played = await openOnions({ guardians: 1, spare: 10 });
const { election, state, manifest } = played;
const random = seededRandom('onion session');
const refusalOf = (promise) => promise.then(() => 'accepted').catch((error) => error.refusal?.refused ?? error);

/** The routes for one card. `alter[route](answer)` changes an answer, and `casts` holds every onion that was sent. */
function voter() {
  const card = played.cards.pop();
  const { id, startCode } = card.printed;
  const boxed = () => state.cards.get(id).ballot;
  function receipt(tracker) {
    if (boxed()?.tracker !== tracker) fail('not-found', 'No such tracker.');
    const [{ index }, record] = [boxed(), played.record()];
    const proof = record.log().inclusionProof(index, state.size).map(toHex);
    const place = { version: 1, election: manifest.id, fingerprint: election.fingerprint };
    return { ...place, tracker, index, entry: record.texts[index], checkpoint: record.note, proof };
  }
  const published = { setup: election.setup, card: toBase64Url(encodeCard(card.published)) };
  const [alter, casts] = [{}, []];
  const routes = {
    login: () => ({ ...published, keystore: card.locked.keystore, challenge: 'challenge' }),
    session() {
      const standing = {
        voting: 'open',
        closesAt: state.closesAt,
        tracker: boxed()?.tracker ?? null,
        confirmed: !!boxed(),
      };
      return { session: 'session', tables: [], standing };
    },
    cast(ballot) {
      casts.push(ballot.onion);
      alter.beforeCast?.();
      if (!boxed()) accepted(played.offer(ballotEntry(played.manifest, { ballot })));
      else if (!played.texts[boxed().index].includes(ballot.onion)) fail('already-voted', 'It has voted.');
      return { receipt: receipt(boxed().tracker) };
    },
    trackers: (_, tracker) => receipt(tracker),
    'public-cards': () => published,
  };
  async function transport({ path, body }) {
    const [route, param] = path.split(`/${manifest.id}/`)[1].split('/');
    try {
      const reply = routes[route](body && JSON.parse(fromUtf8(body)), param);
      return { status: 200, body: utf8(JSON.stringify({ ...reply, ...alter[route]?.(reply) })) };
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      return { status: 409, body: utf8(JSON.stringify(error.refusal)) };
    }
  }
  const [connection, storage] = [{ transport, backend: portableBackend, random }, memoryStorage()];
  return {
    id,
    alter,
    casts,
    storage,
    open: (on = storage) => OnionSession.start({ ...connection, storage: on }, manifest.id, startCode),
    audit: (code) => auditBallot(connection, manifest.id, code),
    lookUp: (tracker) => lookUpBallot(connection, manifest.id, tracker),
  };
}

it('a voter audits, reloads at every step, casts another onion, and finds it', async () => {
  const { id, open, audit, lookUp, casts, storage } = voter();
  let session = await open();
  await session.choose('question', answer('no'));
  await session.choose('council', picks('a', 'c'));
  const first = await session.seal();
  session = await open();
  expect(session.view()).toMatchObject({ step: 'sealed', tracker: first });

  const code = await session.audit(first);
  session = await open();
  expect(session.view()).toMatchObject({ step: 'audited', auditCode: code });
  const audited = await audit(code);
  expect(audited).toMatchObject({ tracker: first, card: id, fingerprint: election.fingerprint });
  expect(audited.contests.map(({ marks }) => marks)).toEqual(
    [answer('no'), picks('a', 'c')].map((choice, index) => marksOf(manifest.contests[index], choice)),
  );
  expect(await refusalOf(session.cast(first))).toBe('out-of-turn');

  const second = await session.seal();
  expect(second).not.toBe(first);
  expect((await session.cast(second)).tracker).toBe(second);
  expect(await refusalOf(session.audit(second))).toBe('out-of-turn');
  expect([casts.length, await storage.get(`tabella/${manifest.id}/${id}`)]).toEqual([1, null]);
  expect(await lookUp(second)).toMatchObject({ card: id, tracker: second });
  expect(await refusalOf(lookUp(first))).toBe('not-found');
  expect((await (await open(memoryStorage())).finish()).tracker).toBe(second);
});

describe('an onion is never both audited and cast', () => {
  it('from two tabs', async () => {
    const { open, casts, alter } = voter();
    const one = await open();
    const audited = await one.seal();
    const two = await open();
    await one.audit(audited);
    await two.remember('tracker');
    for (const tab of [two, await open()]) expect(await refusalOf(tab.cast(audited))).toBe('out-of-turn');
    expect(casts).toEqual([]);

    const cast = await one.seal();
    const three = await open();
    alter.beforeCast = () => fail('unavailable', 'The request was lost.');
    expect(await refusalOf(one.cast(cast))).toBe('unavailable');
    expect(await refusalOf(three.audit(cast))).toBe('out-of-turn');
  });

  const full = () => Promise.reject(new Error('Full'));

  it('when the storage fills up before the decision', async () => {
    const { open, storage, casts, alter } = voter();
    alter.beforeCast = () => fail('unavailable', 'The server keeps the onion to itself.');
    for (const [decision, outcome, other] of [
      ['audit', 'accepted', 'cast'],
      ['cast', 'unavailable', 'audit'],
    ]) {
      const tab = await open();
      const tracker = await tab.seal();
      const session = await open({ ...storage, set: full });
      expect(await refusalOf(session[decision](tracker))).toBe(outcome);
      const reloaded = await open();
      expect(reloaded.view().step).toBe('choosing');
      for (const each of [session, reloaded, tab]) expect(await refusalOf(each[other](tracker))).toBe('out-of-turn');
    }
    expect(casts).toHaveLength(1);
  });

  it('when the device can neither store nor forget, or never stored', async () => {
    const { open, storage, casts } = voter();
    const tracker = await (await open()).seal();
    const frozen = () => open({ ...storage, set: full, remove: full });
    expect(await refusalOf((await frozen()).audit(tracker))).toBe('internal');
    const session = await frozen();
    expect(await refusalOf(session.cast(tracker))).toBe('internal');
    await (await open()).audit(tracker);
    expect([await refusalOf(session.cast(tracker)), casts]).toEqual(['out-of-turn', []]);

    const forgetful = await open({ ...memoryStorage(), set: full });
    const audited = await forgetful.seal();
    await forgetful.audit(audited);
    expect(await refusalOf(forgetful.cast(audited))).toBe('out-of-turn');
    await forgetful.cast(await forgetful.seal());
  });
});

it("a tab never casts another tab's onion in place of its own, and shows that one instead", async () => {
  const { open, casts, alter } = voter();
  const [first, reviewing, deciding] = [await open(), await open(), await open()];
  await reviewing.choose('question', answer('no'));
  await deciding.choose('question', answer('no'));
  const own = await deciding.seal();
  await first.choose('question', answer('yes'));
  const tracker = await first.seal();
  alter.beforeCast = () => fail('unavailable', 'The request was lost.');
  await refusalOf(first.cast(tracker));
  delete alter.beforeCast;

  expect([await refusalOf(reviewing.seal()), await refusalOf(deciding.cast(own))]).toEqual(
    Array(2).fill('card-locked'),
  );
  expect(casts).toHaveLength(1);
  expect(deciding.waitingBallot()).toMatchObject({ tracker, marks: [{ fields: [[0]] }, {}] });
  expect((await deciding.cast(tracker)).tracker).toBe(tracker);
});

it('a changed choice gets new coins, and a retry sends the same onion whatever is chosen', async () => {
  const { open, casts, alter } = voter();
  const session = await open();
  const seedOf = async () => toHex(readAudit(await session.audit(await session.seal())).seed);
  expect(await seedOf()).not.toBe(await seedOf());
  const before = await session.seal();
  await session.choose('question', answer('yes'));
  expect(await refusalOf(session.cast(before))).toBe('out-of-turn');
  await session.choose('council', picks('a', 'b', 'c'));
  expect(await refusalOf(session.seal())).toBe('invalid-ballot');
  await session.choose('council', picks('a'));

  const tracker = await session.seal();
  alter.beforeCast = () => fail('unavailable', 'The request was lost.');
  expect(await refusalOf(session.cast(tracker))).toBe('unavailable');
  delete alter.beforeCast;
  const reloaded = await open();
  await reloaded.choose('question', answer('no'));
  expect(reloaded.view()).toMatchObject({ step: 'sent', tracker });
  await reloaded.cast(tracker);
  expect(casts).toEqual([casts[0], casts[0]]);
});

it("neither device takes a checkpoint that lacks an auditor's cosignature", async () => {
  const { open, alter, lookUp } = voter();
  const session = await open();
  const tracker = await session.seal();
  const stripped = ({ checkpoint }) => ({ checkpoint: checkpoint.replace(/^.*auditor-2.*\n/m, '') });
  alter.cast = ({ receipt }) => ({ receipt: { ...receipt, ...stripped(receipt) } });
  alter.trackers = stripped;
  expect([await refusalOf(session.cast(tracker)), await refusalOf(lookUp(tracker))]).toEqual([
    'unavailable',
    'unavailable',
  ]);
});

describe('the second device', () => {
  it('shows up a device that lies about what it encrypted, or encrypts what is not allowed', async () => {
    const { open, audit } = voter();
    const session = await open();
    await session.choose('question', answer('no'));
    const tracker = await session.seal();
    const { card, seed, packed } = readAudit(await session.audit(tracker));
    const [question, council] = unpackMarks(manifest.contests, packed);
    const claim = (...marks) => audit(encodeAudit({ card, seed, marks }));
    expect((await claim(question, council)).tracker).toBe(tracker);
    expect((await claim({ ...question, fields: [[0]] }, council)).tracker).not.toBe(tracker);
    const { contests } = await claim({ ...question, fields: [[300]] }, council);
    expect(contests.map(({ marks }) => marks)).toEqual([undefined, council]);
  });

  it('refuses a damaged code, and a card that the registrar did not issue so', async () => {
    const { open, audit, alter } = voter();
    const session = await open();
    const code = await session.audit(await session.seal());
    const bytes = fromBase64Url(code);
    const damaged = [bytes.subarray(0, -1), Uint8Array.of(...bytes, 0), bytes.with(0, 2)].map(toBase64Url);
    for (const bad of [...damaged, '', `${code}!`]) expect(await refusalOf(audit(bad))).toBe('invalid-ballot');

    const own = decodeCard(state.cards.get(readAudit(code).card).encoded);
    for (const card of [played.cards[0].published, { ...own, unit: 'elsewhere' }]) {
      alter['public-cards'] = () => ({ card: toBase64Url(encodeCard(card)) });
      expect(await refusalOf(audit(code))).toBe('invalid-card');
    }
  });
});
