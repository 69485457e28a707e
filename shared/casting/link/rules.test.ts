import { describe, expect, test } from 'vitest';
import { electoratesOf } from '../../board/electorate.ts';
import { phaseOf } from '../../board/state.ts';
import { ballotEntry } from '../../board/entries.ts';
import { answer, TIMES } from '../../testing/parties.ts';
import { openElection } from '../../testing/played-election.ts';
import { openLinkElection, PlayedLink } from '../../testing/played-link.ts';
import { ballotsLeft, currentCardOf, linkOf, MAX_BALLOTS_PER_CARD } from './state.ts';
import { eventsWhileOpen } from './while-open.ts';

const [yes, no] = [{ question: answer('yes') }, { question: answer('no') }];
const LATER = '2027-03-09T18:00:00Z';
const refusalOf = (played, author, type, body) => played.offer(played.sign(author, type, body))?.message;

describe('the ceremony', () => {
  test('has nothing that a server could vary at no cost', () => {
    const played = new PlayedLink().ceremony();
    expect(played.election.setup.codesKeys).toBe('');
    expect(played.texts.join()).not.toContain('valueHash');
    expect(() => new PlayedLink().share((dealt) => ({ ...dealt, valueHash: '0'.repeat(64) }))).toThrow('random value');
  });

  test("an honest guardian's shares cannot be replayed beside another's new commitment", () => {
    const [real, fork] = [new PlayedLink().share(), new PlayedLink()];
    for (const text of real.texts.slice(1, 3)) fork.offer(text);
    fork.post('guardian-3', 'key-commitment', { hash: '0'.repeat(64) });
    expect(fork.offer(real.texts[4]).message).toBe('guardian-1 saw another first round than this board holds.');
  });

  test.each(['guardian-3', 'registrar'])('no card is issued and nothing opens until %s confirms the words', (last) => {
    const played = new PlayedLink();
    expect(refusalOf(played, last, 'words-confirmation', {})).toMatch('after the key ceremony');
    played.ceremony();
    for (const id of [...played.guardians, 'registrar']) if (id !== last) played.post(id, 'words-confirmation', {});
    expect(() => played.issue(1)).toThrow(`not been confirmed by ${last}`);
    expect(() => played.open()).toThrow(`not been confirmed by ${last}`);
    played.post(last, 'words-confirmation', {});
    played.issue(1);
    expect(phaseOf(played.open().state)).toBe('open');
  });

  test('officials confirm for a registrar that runs with the server, and for no other', () => {
    const played = new PlayedLink({ overrides: { oneMachine: true } }).ceremony();
    expect(refusalOf(played, 'registrar', 'words-confirmation', {})).toMatch('Officials have not');
    expect(played.confirmWords().state.consents).toEqual(new Set(['words']));
    expect(refusalOf(new PlayedLink().ceremony(), 'server', 'consent', { subject: 'words' })).toMatch('operator');
  });
});

describe('a chain of ballots', () => {
  test('only its last counts, and the verifier says how many gave way', async () => {
    const played = openLinkElection({ votes: [yes, yes, no] });
    const first = played.lastOf(played.cards[0].printed.id);
    played.vote(played.cards[0], no);
    expect([...linkOf(played.state).superseded.keys()]).toEqual([first]);
    const report = await (await played.finish()).record().verify();
    expect(report).toMatchObject({ ok: true, ballots: 3, superseded: 1, blamed: [] });
    expect(report.result.contests[0].total).toMatchObject({ yes: 1, no: 2, turnout: { eligible: 4, absent: 1 } });
    expect(report.remarks.map(({ kind }) => kind)).not.toContain('low-quorum');
  });

  test('the server can neither replay, reorder nor skip a ballot', () => {
    const played = openLinkElection();
    const [card] = played.cards;
    const [first, rival] = [played.confirmed(card, yes), played.confirmed(card, no)];
    const second = played.locked(played.build(card, played.marks(card, no), played.trackerOf(first)).ballot);
    expect(played.offerBallot(second).refused).toBe('conflict');
    expect([played.offerBallot(first), played.offerBallot(second)]).toEqual([undefined, undefined]);
    for (const old of [first, rival, second]) expect(played.offerBallot(old).refused).toBe('conflict');
    expect([...played.state.ballots.keys()]).toEqual([played.trackerOf(second)]);
  });

  test("a superseded ballot's randomness stays used", () => {
    const played = openLinkElection({ spare: 2 });
    const { ballot } = played.vote(played.cards[0], yes);
    played.vote(played.cards[0], no);
    const copy = played.locked({ ...ballot, card: played.cards[1].printed.id });
    expect(played.offerBallot(copy).message).toMatch('same randomness');
  });

  test('a card casts twenty, and its replacement twenty more', () => {
    const played = openLinkElection();
    const [card] = played.cards;
    for (let cast = 0; cast < MAX_BALLOTS_PER_CARD; cast++) played.vote(card, yes);
    expect(() => played.vote(card, no)).toThrow('no more ballots');
    expect(ballotsLeft(played.state, played.replace(card).printed.id)).toBe(20);
  });

  test('without voting again a voter casts once, whatever the card', () => {
    const played = openLinkElection({ votes: [yes], definition: { voteAgain: false } });
    expect(() => played.vote(played.cards[0], no)).toThrow('no more ballots');
    expect(() => played.vote(played.replace(played.cards[0]), no)).toThrow('no more ballots');
  });
});

describe('a replacement', () => {
  test('continues the chain: the old ballot counts until the new card casts', () => {
    const played = openLinkElection({ votes: [yes], spare: 0 });
    const [old] = played.cards;
    const first = played.lastOf(old.printed.id);
    const heldBack = played.confirmed(old, no);
    const fresh = played.replace(played.replace(old));
    expect([...played.state.ballots.keys()]).toEqual([first]);
    expect(played.offerBallot(heldBack).refused).toBe('revoked-card');

    const second = played.vote(fresh, no);
    expect(second.ballot.previous).toBe(first);
    expect([...played.state.ballots.keys()]).toEqual([played.trackerOf(second)]);
    expect(currentCardOf(played.state, old.printed.id).ballot.tracker).toBe(played.trackerOf(second));
    expect(electoratesOf(played.state)).toMatchObject([{ cards: 1 }]);
  });

  test.each([[[]], [[yes]]])('is void if the server slips in a ballot before it (earlier votes: %j)', (votes) => {
    const played = openLinkElection({ votes });
    const { printed } = played.cards[0];
    const { cards, body } = played.drawBatch([{}], ([fresh]) => [{ card: printed.id, replacement: fresh.printed.id }]);
    played.vote(played.cards[0], no);
    played.post('registrar', 'cards', body);
    expect([printed, cards[0].printed].map(({ id }) => played.state.cards.get(id).status)).toEqual(['live', 'void']);
  });

  test.each(['struck-off', 'paper'])('a voter who has voted is not revoked as %s', (reason) => {
    const played = openLinkElection({ votes: [yes], definition: { paper: {} } });
    played.revoke(played.cards, reason);
    expect(played.cards.map(({ printed }) => played.state.cards.get(printed.id).status)).toEqual(['live', 'revoked']);
  });

  test('must name the last tracker by link, and must not otherwise', () => {
    for (const [played, last] of [
      [openLinkElection(), {}],
      [openElection(), { last: null }],
    ]) {
      const revocations = [{ card: played.cards[0].printed.id, reason: 'struck-off', replacement: null, ...last }];
      expect(refusalOf(played, 'registrar', 'cards', { ...played.drawBatch([]).body, revocations })).toMatch(
        'another kind',
      );
    }
  });
});

describe('the registrar as witness', () => {
  test('it alone puts an extension in force', () => {
    const played = openLinkElection();
    played.post('server', 'extension', { closesAt: LATER });
    expect(refusalOf(played, 'guardian-1', 'extension-consent', { closesAt: LATER })).toMatch('the registrar agrees');
    played.post('registrar', 'extension-consent', { closesAt: LATER });
    expect(played.state.closesAt).toBe(LATER);
  });

  test('the count begins with the box that it names, and never without it', () => {
    const played = openLinkElection({ votes: [yes], guardiansVisit: false, overrides: { oneMachine: true } }).close();
    const { registrarHead: previous, closed } = played.state;
    expect(refusalOf(played, 'server', 'consent', { subject: 'without-registrar' })).toMatch('registrar names');
    expect(refusalOf(played, 'guardian-1', 'box', { hash: closed.box })).toMatch('has not named');
    expect(refusalOf(played, 'registrar', 'cards-closed', { previous })).toMatch('must name');
    expect(
      refusalOf(played, 'registrar', 'cards-closed', {
        previous,
        box: previous,
        closesAt: TIMES.closes,
        at: closed.at,
      }),
    ).toMatch('another box');
    const extended = { previous, box: closed.box, closesAt: LATER, at: closed.at };
    expect(refusalOf(played, 'registrar', 'cards-closed', extended)).toMatch('another closing time');
    expect(phaseOf(played.endCards().state)).toBe('counting');
  });

  test('a guardian signs the box before it mixes or decrypts', async () => {
    const played = openLinkElection({ votes: [yes] })
      .close()
      .endCards();
    const [list] = played.state.tally.lists;
    for (const id of played.quorum) {
      await expect(played.shuffle(list, id)).rejects.toThrow('has not signed');
      played.post(id, 'box', { hash: played.state.closed.box });
      await played.shuffle(list, id);
    }
    await expect(played.decrypt(list, 'guardian-3')).rejects.toThrow('has not signed');
  });

  test('an empty box has no result before a quorum has signed it', async () => {
    const played = openLinkElection().close().endCards();
    await expect(played.publish()).rejects.toThrow('A result needs');
    expect(phaseOf((await played.signBox().publish()).state)).toBe('finished');
  });

  test('with return codes it has none of these powers', () => {
    const played = openElection();
    played.post('server', 'extension', { closesAt: LATER });
    expect(refusalOf(played, 'registrar', 'extension-consent', { closesAt: LATER })).toMatch('only guardians');
    expect(refusalOf(played, 'registrar', 'words-confirmation', {})).toMatch('no such entry');
    const link = openLinkElection();
    expect(played.offer(ballotEntry(played.manifest, link.confirmed(link.cards[0], yes))).refused).toBe('malformed');
    const { registrarHead: previous, closed } = played.close().state;
    expect(
      refusalOf(played, 'registrar', 'cards-closed', {
        previous,
        box: closed.box,
        closesAt: TIMES.closes,
        at: closed.at,
      }),
    ).toMatch('no box');
  });
});

test('what happened while voting was open is all there for a guardian', () => {
  const played = new PlayedLink({ definition: { paper: {} } }).ceremony().confirmWords();
  const cards = played.issue(5);
  played.revoke([cards[4]], 'struck-off').open();
  expect(eventsWhileOpen(played.state, Date.parse(TIMES.closes))).toEqual([]);
  played.issue(2);
  played.replace(cards[0]);
  played.revoke([cards[1], cards[2]], 'struck-off').revoke([cards[3]], 'paper');
  played.post('server', 'extension', { closesAt: LATER });
  played.post('registrar', 'extension-consent', { closesAt: LATER });
  expect(eventsWhileOpen(played.close(LATER).state, Date.parse(TIMES.closes))).toEqual([
    { kind: 'extended', at: LATER, planned: TIMES.closes },
    { kind: 'closed-early', at: TIMES.closes, planned: LATER },
    { kind: 'added', voters: 2 },
    { kind: 'replaced', voters: 1 },
    { kind: 'struck-off', voters: 2 },
    { kind: 'paper', voters: 1 },
  ]);
});
