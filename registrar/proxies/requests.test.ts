/** Members' own requests, with the test as the server that carries them. */
import { describe, expect, test, vi } from 'vitest';
import { systemRandom } from '@tabella/shared/crypto/random';
import { drawCode, formatCode } from '@tabella/shared/election/typed-codes';
import { TIMES } from '@tabella/shared/testing/parties';
import {
  askRegistrar,
  findProxy,
  nameProxy,
  proxyOverview,
  proxyStanding,
  takeBackProxy,
} from '@tabella/shared/voting/proxy-requests';
import { at } from '../testing/played-mail-sender.ts';
import { openWithProxies, takeBackCodeIn } from '../testing/played-proxies.ts';
import { CHALLENGE_LASTS_MS, Challenges } from './challenges.ts';

const noticeTo = (id, messages) =>
  messages.find((message) => message.recipients[0] === at(id) && takeBackCodeIn(message));
const refused = (obstacle) => ({ is: 'refused', obstacle });

describe('the overview', () => {
  test('gives a proxy all their ballots, and a held card only its name; the server can tell none from another', async () => {
    const { holder, cardOf, cast, seen } = await openWithProxies({ a: 'p', b: 'p', p: {}, z: {} });
    await cast(cardOf('b', 'p'));
    const [a, b] = ['a', 'b'].map((id) => cardOf(id, 'p').printed);
    expect(await proxyOverview(holder('p'))).toEqual({
      ...{ is: 'own', hasVoted: false, mayName: false },
      principals: [
        { name: 'Voter a', hasVoted: false, startCode: a.startCode },
        { name: 'Voter b', hasVoted: true, startCode: b.startCode },
      ],
    });
    expect(await proxyOverview(holder('a', 'p'))).toEqual({ is: 'held', principal: 'Voter a' });
    expect(await proxyOverview(holder('z'))).toMatchObject({ principals: [], mayName: true, code: expect.any(String) });
    expect(new Set(seen.map(({ request, answer }) => `${request.sealed.length} ${answer.sealed.length}`)).size).toBe(1);
    const readable = seen
      .flatMap(Object.values)
      .map(({ sealed }) => Buffer.from(sealed, 'base64url').toString('latin1'));
    for (const secret of [a.startCode, a.id, 'Voter', 'overview']) expect(readable.join()).not.toContain(secret);
  });

  test('is given to no other card, and to none that was replaced or is being replaced', async () => {
    const { holder, change, world } = await openWithProxies({ a: 'p', p: {}, z: {} });
    const old = holder('p');
    await expect(proxyOverview({ ...holder('z'), card: old.card })).rejects.toThrow('not signed');
    await expect(proxyOverview({ ...old, card: '0'.repeat(32) })).rejects.toThrow('not signed');
    let meanwhile;
    world.beforeAppend = async () => (meanwhile = await proxyOverview(old));
    await change({ id: 'stolen', replace: ['p'] });
    for (const overview of [meanwhile, await proxyOverview(old)])
      expect(overview).toEqual({ is: 'own', hasVoted: false, principals: [], mayName: false });
  });

  test('still names the ballots after a restore has lost the start codes, and the mailed link still casts', async () => {
    const { holder, register, cardOf, cast, change } = await openWithProxies({ a: 'p', p: {} });
    const [proxy, mailed] = [holder('p'), cardOf('a', 'p')];
    await register.store.erase('first');
    expect((await proxyOverview(proxy)).principals).toEqual([{ name: 'Voter a', hasVoted: false }]);
    expect(await cast(mailed)).toEqual(expect.any(String));
    await change({ id: 'lost', replace: ['a'] });
    expect((await proxyOverview(proxy)).principals[0].startCode).toBe(cardOf('a', 'p').printed.startCode);
  });
});

describe('naming a proxy', () => {
  test('takes their code, needs no operator, and makes one card however often it is asked', async () => {
    const { holder, proxies, register, mail, cardOf, cast } = await openWithProxies({ a: {}, p: {} }, { apart: true });
    const [member, old, { code }] = [holder('a'), cardOf('a'), await proxyOverview(holder('p'))];
    expect(await findProxy(member, formatCode(code).toLowerCase())).toMatchObject({ is: 'found', proxy: 'Voter p' });
    expect(await proxies()).toEqual({});
    const named = { is: 'named', proxy: 'Voter p', settled: true, takeBack: 'until-close' };
    expect([await nameProxy(member, code), await nameProxy(member, code)]).toEqual([named, named]);
    expect([await proxies(), register.holder('a').cards.length]).toEqual([{ a: 'p' }, 2]);
    expect(noticeTo('a', await mail())).toBeDefined();
    expect(await cast(old)).toMatchObject({ refused: 'revoked-card' });
  });

  test('is refused with a cause, and with no name', async () => {
    const { holder, cast, cardOf, change, proxies } = await openWithProxies(
      { a: {}, b: {}, p: {}, v: {}, x: {} },
      { cap: 1 },
    );
    const codes = {};
    for (const id of ['a', 'b', 'p', 'x']) codes[id] = (await proxyOverview(holder(id))).code;
    await nameProxy(holder('b'), codes.p);
    await cast(cardOf('v'));
    await change({ id: 'gone', revoke: ['x'] });
    for (const [member, code, obstacle] of [
      [holder('a'), drawCode('proxy', systemRandom), 'unknown-code'],
      [holder('a'), codes.a, 'self'],
      [holder('a'), codes.p, 'unavailable'],
      [holder('a'), codes.b, 'unavailable'],
      [holder('a'), codes.x, 'unavailable'],
      [holder('p'), codes.a, 'is-proxy'],
      [holder('b', 'p'), codes.a, 'is-proxy'],
      [holder('v'), codes.a, 'voted'],
    ])
      expect(await nameProxy(member, code)).toEqual(refused(obstacle));
    expect(await proxies()).toEqual({ b: 'p' });
  });

  test('gives a proxy’s last place to one of two members, and the server cannot replay the other’s request later', async () => {
    const { holder, seen, send, change, proxies } = await openWithProxies({ a: {}, b: {}, p: {} }, { cap: 1 });
    const [members, { code }] = [[holder('a'), holder('b')], await proxyOverview(holder('p'))];
    const found = await Promise.all(members.map((member) => findProxy(member, code)));
    const answers = await Promise.all(
      members.map((member, index) => askRegistrar(member, { ask: 'name', code, challenge: found[index].challenge })),
    );
    expect(answers.map(({ is }) => is).sort()).toEqual(['named', 'refused']);
    const [id] = Object.keys(await proxies());
    await change({ id: 'end', replace: [id], proxies: [{ id, proxy: null }] });
    for (const { request } of seen.slice(-2)) await expect(send(request)).rejects.toThrow('late, or twice');
    expect(await proxies()).toEqual({});
  });

  test('cannot be done with a card that officials are replacing', async () => {
    const { holder, change, world, proxies } = await openWithProxies({ a: {}, p: {} });
    const [stolen, { code }] = [holder('a'), await proxyOverview(holder('p'))];
    let meanwhile;
    world.beforeAppend = async () => (meanwhile = await nameProxy(stolen, code));
    await change({ id: 'stolen', replace: ['a'] });
    expect([meanwhile, await nameProxy(stolen, code), await proxies()]).toEqual([refused('busy'), refused('busy'), {}]);
  });

  test('is undone by a correction of the address that the link went to, unlike a proxy from the roll', async () => {
    const { holder, change, proxies, cardOf, mail } = await openWithProxies({ a: {}, b: 'p', p: {} });
    await nameProxy(holder('a'), (await proxyOverview(holder('p'))).code);
    await change({ id: 'renewed', replace: ['a'] });
    expect(await proxies()).toEqual({ a: 'p', b: 'p' });
    await change({
      id: 'moved',
      replace: ['a', 'b'],
      addresses: ['a', 'b'].map((id) => ({ id, email: at(`right-${id}`) })),
    });
    const withLink = (await mail()).filter(({ text }) => text.includes(cardOf('a').printed.startCode));
    expect([await proxies(), withLink.flatMap(({ recipients }) => recipients)]).toEqual([{ b: 'p' }, [at('right-a')]]);
  });

  test('is refused by a registrar that has lost cards from its store, whose voters can still vote', async () => {
    const { holder, played } = await openWithProxies({ a: {}, p: {} });
    const { code } = await proxyOverview(holder('p'));
    played.issue([{}]);
    expect(await nameProxy(holder('a'), code)).toEqual(refused('busy'));
    expect(await proxyOverview(holder('a'))).toEqual({ is: 'own', hasVoted: false, principals: [], mayName: false });
  });

  test('ends at the closing time, by the registrar’s own clock', async () => {
    const { holder, world } = await openWithProxies({ a: {} });
    world.now = Date.parse(TIMES.closes);
    await expect(proxyOverview(holder('a'))).rejects.toThrow('closed');
  });

  test('a challenge that the server holds back runs out', () => {
    const elapsed = vi.fn(() => 0);
    const challenges = new Challenges({ clock: { elapsed }, random: systemRandom });
    const [soon, late] = [challenges.issue('a'), challenges.issue('b')];
    expect(() => challenges.spend('b', soon)).toThrow('late, or twice');
    challenges.spend('a', soon);
    elapsed.mockReturnValue(CHALLENGE_LASTS_MS + 1);
    expect(() => challenges.spend('b', late)).toThrow('late, or twice');
  });
});

describe('taking a proxy back', () => {
  test('brings the principal a new card, whose ballot takes the place of the proxy’s', async () => {
    const { principal, invitations, cast, cardOf, mail, played, register, change } = await openWithProxies({
      a: 'p',
      p: {},
    });
    const [member, held] = [principal(takeBackCodeIn(noticeTo('a', invitations))), cardOf('a', 'p')];
    await cast(held);
    await mail();
    expect(await proxyStanding(member)).toMatchObject({
      is: 'stands',
      principal: 'Voter a',
      proxy: 'Voter p',
      hasVoted: true,
    });
    const done = { is: 'taken-back', settled: true, hasVoted: true, delivery: 'email' };
    expect([await takeBackProxy(member), await takeBackProxy(member), register.holder('a').cards.length]).toEqual([
      done,
      done,
      2,
    ]);
    const withLink = (await mail()).filter(({ text }) => text.includes(cardOf('a').printed.startCode));
    expect(withLink.flatMap(({ recipients }) => recipients)).toEqual([at('a')]);
    expect(await cast(held)).toMatchObject({ refused: 'revoked-card' });
    const own = await cast(cardOf('a'));
    expect([...played.state.ballots.keys()]).toEqual([own]);
    await expect(change({ id: 'again', replace: ['a'], proxies: [{ id: 'a', proxy: 'p' }] })).rejects.toThrow(
      'A vote was cast',
    );
  });

  test('stops the proxy at once, though the server holds the new card back', async () => {
    const { principal, invitations, cardOf, ballotOf, lock, world } = await openWithProxies({ a: 'p', p: {} });
    const ballot = ballotOf(cardOf('a', 'p'));
    let meanwhile;
    world.beforeAppend = async () => (meanwhile = await lock(ballot));
    await takeBackProxy(principal(takeBackCodeIn(noticeTo('a', invitations))));
    expect(meanwhile).toMatchObject([{ refused: 'revoked-card' }]);
  });

  test('is too late after a vote that is final', async () => {
    const { principal, invitations, cast, cardOf, mail } = await openWithProxies(
      { a: 'p', p: {} },
      { overrides: { voteAgain: false } },
    );
    const notice = noticeTo('a', invitations);
    expect(notice.text).toContain('before your proxy has voted');
    await cast(cardOf('a', 'p'));
    expect([noticeTo('a', await mail()), await takeBackProxy(principal(takeBackCodeIn(notice)))]).toEqual([
      undefined,
      refused('voted'),
    ]);
  });

  test('needs the secret of the latest notice: neither the proxy’s card nor an earlier link will do', async () => {
    const { principal, holder, invitations, change, mail, proxies } = await openWithProxies({ a: 'p', p: {}, q: {} });
    const code = takeBackCodeIn(noticeTo('a', invitations));
    for (const asker of [holder('a', 'p'), principal(code.slice(0, 32) + '0'.repeat(32))])
      await expect(takeBackProxy(asker)).rejects.toThrow('not signed');
    await change({ id: 'other', replace: ['a'], proxies: [{ id: 'a', proxy: 'q' }] });
    expect([await takeBackProxy(principal(code)), await proxies()]).toEqual([refused('outdated'), { a: 'q' }]);
    await takeBackProxy(principal(takeBackCodeIn(noticeTo('a', await mail()))));
    expect(await proxies()).toEqual({});
  });
});
