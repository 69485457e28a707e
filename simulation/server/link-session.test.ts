import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { parseEntry } from '@tabella/shared/board/entries';
import { MAX_BALLOTS_PER_CARD } from '@tabella/shared/casting/link/state';
import { encodeCheckCode, readCheckCode } from '@tabella/shared/casting/link/check-code';
import { LinkSession } from '@tabella/shared/casting/link/link-session';
import { checkBallot } from '@tabella/shared/casting/link/second-device';
import { marksOf } from '@tabella/shared/contests/contest';
import { fromUtf8, utf8 } from '@tabella/shared/crypto/bytes';
import { startSecrets } from '@tabella/shared/election/typed-codes';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { DeviceStore } from '@tabella/shared/voting/device-store';
import { outcomeOf } from '../../e2e/testing/device.ts';
import { startInProcess } from '../installation.ts';

const BRIDGE = { title: 'Bridge', casting: 'link', contests: [QUESTION], minimumListSize: 1 };

let site, open;
beforeAll(async () => {
  site = await startInProcess({ guardians: 2 });
  open = await site.createElection({ definition: BRIDGE, voters: 18, sample: true });
});
afterAll(() => site?.stop());

let used = 0;

/** A device with the next card. `lose` drops the next ballot's `request` or `answer`, and `alter` changes every answer. */
function browser(election = open, card = open.cards[used++]) {
  const own = { card, sent: [], lose: undefined, alter: (_json, _path) => undefined };
  async function transport(request) {
    const lost = request.path.endsWith('/link-ballot') && own.lose;
    if (request.path.endsWith('/link-ballot')) own.sent.push(fromUtf8(request.body));
    if (lost) own.lose = undefined;
    if (lost === 'request') throw new Error('offline');
    const reply = await site.transport(request);
    if (lost) throw new Error('offline');
    const json = JSON.parse(fromUtf8(reply.body));
    own.alter(json, request.path);
    return { ...reply, body: utf8(JSON.stringify(json)) };
  }
  const device = { ...site.device(), transport };
  const { deviceKey } = startSecrets(election.id, card.startCode);
  const tab = () => LinkSession.start(device, election.id, card.startCode);
  return Object.assign(own, {
    tab,
    /** All that someone with the link can read on the device. */
    kept: () =>
      new DeviceStore(device.storage, { electionId: election.id, id: card.id, deviceKey }, device.random).read(),
    check: (code) => checkBallot(device, election.id, code),
    async choosing(given) {
      const session = await tab();
      if (session.view().step === 'cast') await session.voteAgain();
      await session.choose('question', answer(given));
      return session;
    },
    vote: async (given) => (await own.choosing(given)).cast(),
    async holds({ checkCode }, given) {
      const { contests } = await own.check(checkCode);
      expect(contests[0].marks).toEqual(marksOf(contests[0].contest, answer(given)));
    },
  });
}

const withoutRegistrar = (json) => {
  const receipt = json.receipt ?? json;
  if (receipt.checkpoint) receipt.checkpoint = receipt.checkpoint.replace(/^— \S*registrar .*\n/m, '');
};

describe('the session', () => {
  test('spends nothing until it casts, casts the last choice, and then leaves nothing of the vote', async () => {
    const voter = browser();
    const session = await voter.choosing('yes');
    session.prepare();
    expect((await voter.tab()).view()).toMatchObject({
      step: 'choosing',
      choices: { question: answer('yes') },
      ballotsLeft: MAX_BALLOTS_PER_CARD,
    });
    await session.choose('question', answer('no'));
    const cast = await session.cast();
    await voter.holds(cast, 'no');
    expect([await session.cast(), voter.sent.length, await voter.kept()]).toEqual([cast, 1, undefined]);

    const later = await voter.tab();
    const after = { step: 'cast', tracker: cast.receipt.tracker, ballotsLeft: MAX_BALLOTS_PER_CARD - 1 };
    expect([session.view(), later.view()]).toMatchObject([after, { ...after, castAt: expect.any(String) }]);
    expect(await later.finish()).toEqual({ receipt: expect.objectContaining({ tracker: after.tracker }) });
    for (const each of [session, later]) expect((await each.voteAgain()).choices).toEqual({});
  });

  test('votes again, or keeps the earlier vote', async () => {
    const voter = browser();
    const session = await voter.choosing('yes');
    const first = await session.cast();
    await session.voteAgain();
    await session.choose('question', answer('blank'));
    expect((await voter.tab()).view().step).toBe('cast');
    expect(await session.keepEarlierVote()).toMatchObject({ step: 'cast', tracker: first.receipt.tracker });
    expect(await voter.kept()).toBeUndefined();
    await session.voteAgain();
    await session.choose('question', answer('no'));
    const second = await session.cast();
    await voter.holds(second, 'no');
    expect(parseEntry(second.receipt.entry).body.ballot.previous).toBe(first.receipt.tracker);
    expect(await voter.check(first.checkCode)).toEqual({
      standing: 'replaced',
      ...{
        manifest: open.manifest,
        fingerprint: open.fingerprint,
        card: voter.card.id,
        tracker: first.receipt.tracker,
      },
    });
  });

  test.each(['request', 'answer'])('casts one ballot when its %s is lost, and fixes the choices', async (lost) => {
    const voter = browser();
    const session = await voter.choosing('yes');
    voter.lose = lost;
    expect(await outcomeOf(session.cast())).toBe('unavailable');
    await session.choose('question', answer('no'));
    expect(await voter.kept()).toEqual({ choices: {}, place: '', follows: null, sent: JSON.parse(voter.sent[0]) });
    await voter.holds(await session.cast(), 'yes');
    expect([new Set(voter.sent).size, (await voter.tab()).view().ballotsLeft]).toEqual([1, MAX_BALLOTS_PER_CARD - 1]);
  });

  test.each([
    ['request', 'sent'],
    ['answer', 'cast'],
  ])('after a lost %s and a reload, stands at "%s" and gets that ballot’s receipt', async (lost, step) => {
    const voter = browser();
    voter.lose = lost;
    expect(await outcomeOf(voter.vote('yes'))).toBe('unavailable');
    const reloaded = await voter.tab();
    expect([reloaded.view().step, reloaded.view().choices, reloaded.view().setback]).toEqual([step, {}, undefined]);
    const { receipt, checkCode } = await reloaded.cast();
    expect(parseEntry(receipt.entry).body.ballot).toEqual(JSON.parse(voter.sent[0]));
    expect([checkCode, await voter.kept()]).toEqual([undefined, undefined]);
  });

  test('casts its own choices, whatever another tab has chosen or sent', async () => {
    const voter = browser();
    const [one, two] = [await voter.choosing('yes'), await voter.choosing('no')];
    voter.lose = 'request';
    expect(await outcomeOf(two.cast())).toBe('unavailable');
    await one.remember('review');
    expect((await voter.kept()).choices).toEqual({});
    await voter.holds(await one.cast(), 'yes');
    expect(await outcomeOf(two.cast())).toBe('already-voted');
  });

  test('replaces a vote from another device only once the voter has been told', async () => {
    const laptop = browser();
    const session = await laptop.choosing('yes');
    const { receipt } = await browser(open, laptop.card).vote('no');
    expect(await outcomeOf(session.cast())).toBe('already-voted');
    expect([session.view().step, session.view().tracker, await laptop.kept()]).toEqual([
      'cast',
      receipt.tracker,
      undefined,
    ]);
    await session.voteAgain();
    await laptop.holds(await session.cast(), 'yes');
  });

  test('does not call a ballot cast that arrived unanswered and was superseded since', async () => {
    const laptop = browser();
    const session = await laptop.choosing('yes');
    laptop.lose = 'answer';
    await outcomeOf(session.cast());
    await browser(open, laptop.card).vote('no');
    expect(await outcomeOf(session.cast())).toBe('already-voted');
  });

  test('never takes another card’s ballot, or an older one, for the ballot that it sent', async () => {
    const [voter, stranger] = [browser(), browser()];
    const theirs = await stranger.vote('no');
    const oldest = await voter.vote('no');
    await voter.vote('blank');
    const afterDropping = async ({ receipt: { tracker } }) => {
      [voter.alter, voter.lose] = [() => undefined, 'request'];
      expect(await outcomeOf(voter.vote('yes'))).toBe('unavailable');
      voter.alter = (json) => json.standing && (json.standing.tracker = tracker);
      const reloaded = await voter.tab();
      return [reloaded.view().setback, (await reloaded.finish()).otherCard];
    };
    expect(await afterDropping(theirs)).toEqual(['overtaken', stranger.card.id]);
    expect(await afterDropping(oldest)).toEqual(['overtaken', undefined]);
  });

  test('after a reload, says that a ballot did not arrive before the close', async () => {
    const election = await site.createElection({ definition: BRIDGE, voters: 1, sample: true });
    const voter = browser(election, election.cards[0]);
    await voter.vote('no');
    voter.lose = 'request';
    await outcomeOf(voter.vote('yes'));
    await election.office.close();
    expect((await voter.tab()).view()).toMatchObject({ step: 'cast', setback: 'late' });
  });

  test('erases choices that were left behind when the voter voted elsewhere', async () => {
    const laptop = browser();
    await laptop.choosing('yes');
    await browser(open, laptop.card).vote('yes');
    expect([(await laptop.tab()).view().choices, await laptop.kept()]).toEqual([{}, undefined]);
  });

  test('takes no receipt without the registrar’s cosignature, or for another ballot', async () => {
    const [voter, other] = [browser(), await browser().vote('no')];
    const session = await voter.choosing('yes');
    voter.alter = (json) => json.receipt && (json.receipt = other.receipt);
    await expect(session.cast()).rejects.toThrow('another ballot');
    voter.alter = withoutRegistrar;
    const later = await voter.tab();
    for (const asked of [() => session.cast(), () => later.finish()])
      await expect(asked()).rejects.toThrow('not cosigned');
    voter.alter = () => undefined;
    await voter.holds(await session.cast(), 'yes');
  });

  test('goes on with a replacement where the old card stopped', async () => {
    const election = await site.createElection({ definition: BRIDGE, voters: 1 });
    const old = browser(election, election.cards[0]);
    const session = await old.choosing('yes');
    await site.call(OFFICIAL_ROUTES.changeRoll, election.params, { id: 'lost', replace: ['1'] });
    await election.office.cardsIssued('lost');
    expect([await outcomeOf(session.cast()), await outcomeOf(old.tab())]).toEqual(['revoked-card', 'revoked-card']);

    const [{ card }] = (await site.call(OFFICIAL_ROUTES.cards, { ...election.params, change: 'lost' })).cards;
    const letter = browser(election, card);
    const fresh = await letter.choosing('no');
    await letter.holds(await fresh.cast(), 'no');
    for (const each of [fresh, await letter.tab()]) expect(await outcomeOf(each.voteAgain())).toBe('already-voted');
  });

  test('at the close, tells a ballot that came too late from one whose answer was lost', async () => {
    const election = await site.createElection({ definition: BRIDGE, voters: 2, sample: true });
    const [late, lucky] = election.cards.map((card) => browser(election, card));
    const { receipt } = await late.vote('yes');
    const sessions = [await late.choosing('no'), await lucky.choosing('no')];
    lucky.lose = 'answer';
    await outcomeOf(sessions[1].cast());
    await election.office.close();
    expect(await outcomeOf(sessions[0].cast())).toBe('closed');
    expect(sessions[0].view()).toMatchObject({ step: 'cast', voting: 'closed', tracker: receipt.tracker });
    expect(await late.kept()).toBeUndefined();
    await lucky.holds(await sessions[1].cast(), 'no');
  });

  test('refuses a card that has return codes', async () => {
    const election = await site.createElection({ definition: { ...BRIDGE, casting: 'return-codes' }, voters: 1 });
    await expect(browser(election, election.cards[0]).tab()).rejects.toThrow('not by link');
  });
});

describe('the second device', () => {
  test('shows nothing for a code that is cut short, fits no ballot, or names another card', async () => {
    const [voter, other, idle] = [browser(), browser(), browser()];
    await Promise.all([voter.vote('no'), other.vote('yes')]);
    const { checkCode } = await voter.vote('yes');
    const { seed } = readCheckCode(checkCode);
    const codes = [
      checkCode.slice(0, -4),
      encodeCheckCode(voter.card.id, seed.toReversed()),
      encodeCheckCode(other.card.id, seed),
      encodeCheckCode(idle.card.id, seed),
    ];
    const outcomes = await Promise.all(codes.map((code) => outcomeOf(voter.check(code))));
    expect(outcomes).toEqual(['malformed', 'conflict', 'conflict', 'not-found']);

    voter.alter = withoutRegistrar;
    await expect(voter.check(checkCode)).rejects.toThrow('not cosigned');
  });
});
