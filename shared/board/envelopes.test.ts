import { describe, expect, test } from 'vitest';
import { canonicalJson } from '../canonical-json.ts';
import { utf8 } from '../crypto/bytes.ts';
import { contestBlt } from '../exports/ballots-blt.ts';
import { paperLists } from '../exports/paper-lists.ts';
import { paperAnswers } from '../testing/counted.ts';
import { answer, COUNCIL, QUESTION, TIMES } from '../testing/parties.ts';
import { openElection } from '../testing/played-election.ts';
import { expectRefused } from '../testing/snapshot.ts';
import { parseEntry } from './entries.ts';
import { ballotsBlob } from './paper-ballots.ts';

const RANKED = { id: 'chair', kind: 'ranked', method: 'irv', title: 'Chair', candidates: COUNCIL.candidates };

/** The first two of six members vote. */
const election = ({ version, contests = [QUESTION], paper = { withoutCard: 0 } } = {}) =>
  openElection({
    guardians: 1,
    version,
    overrides: { quorum: 1, ...(paper && { paper }) },
    definition: { contests },
    votes: Array(2).fill({ question: answer('yes') }),
    spare: 4,
  });

const idsOf = ({ cards }, ...members) => members.map((member) => cards[member].printed.id).sort();
const envelopes = (played, ...members) => played.sign('registrar', 'envelopes', { cards: idsOf(played, ...members) });
const record = (played, ...members) => played.post('registrar', 'envelopes', { cards: idsOf(played, ...members) });
const verified = (played) => played.record().verify();
const failuresOf = async (played) => (await verified(played)).failures.map(({ message }) => message);

describe('envelopes', () => {
  test('are taken between the close and publication, once for each voter without a ballot', async () => {
    const played = election();
    played.revoke([played.cards[5]], 'struck-off');
    expectRefused(played, envelopes(played, 2), 'out-of-turn', /not closed/);
    await played.finish();
    expectRefused(played, envelopes(played, 2, 0), 'already-voted');
    expectRefused(played, envelopes(played, 5), 'conflict');
    expectRefused(played, envelopes(played, 2, 2), 'malformed');
    record(played, 2);
    expectRefused(played, envelopes(played, 2, 3), 'conflict', /has an envelope already/);
    expectRefused(played, played.sign('server', 'published', { at: TIMES.closes }), 'out-of-turn', /no paper figures/);
    await played.publish([paperAnswers(0)]);
    played.post('server', 'published', { at: TIMES.closes });
    expectRefused(played, envelopes(played, 3), 'out-of-turn', /published/);
    const { failures, remarks } = await verified(played);
    expect(failures).toEqual([]);
    expect(remarks).toContainEqual(expect.objectContaining({ kind: 'missing-paper', ballots: 1 }));
  });

  test('are only the registrar’s to record, and only with the manifest’s leave', async () => {
    const [played, without] = [await election().finish(), await election({ paper: null }).finish()];
    const byServer = played.sign('server', 'envelopes', { cards: idsOf(played, 2) });
    expect(parseEntry(byServer).message).toContain('expected "registrar"');
    expectRefused(without, envelopes(without, 2), 'forbidden');
  });

  test('do not cover paper votes that were entered before them', async () => {
    const played = await election().finish();
    record(played, 2);
    await played.publish([paperAnswers(2)]);
    record(played, 3);
    expect(await failuresOf(played)).toEqual([expect.stringContaining('2 paper ballots. Only 1')]);
  });
});

describe('whole paper ballots', () => {
  async function withBallots(ballots) {
    const played = await election({ contests: [QUESTION, RANKED] }).finish();
    record(played, 2, 3, 4);
    const name = played.store(ballotsBlob(ballots));
    played.post('server', 'paper-ballots', { ballots: name });
    return { played, ruling: { ...paperAnswers(2), contest: 'chair', totals: [], ballots: name } };
  }

  test('come with the other contests of their source, and are in the file of ballots', async () => {
    const { played, ruling } = await withBallots([{ count: 2, ranking: ['b', 'a'] }]);
    await played.publish([paperAnswers(3), { ...ruling, blank: 1 }]);
    expect(await failuresOf(played)).toEqual([]);
    const { state } = played;
    expect(state.result.contests[1].combined.winners).toEqual(['b']);
    expect(contestBlt(state.manifest, state.result, [], 'chair', paperLists(state, state.result))).toMatch(
      /\n1 0\n2 2 1 0\n0\n.*includes paper ballots, which no proof covers/s,
    );
  });

  test.each([
    [[{ count: 3, ranking: ['a'] }], 'add up to 3, and 2 are said'],
    [[{ count: 2, ranking: [] }], 'blank or invalid'],
  ])('do not verify as %j', async (ballots, cause) => {
    const { played, ruling } = await withBallots(ballots);
    await played.publish([ruling]);
    expect(await failuresOf(played)).toEqual([expect.stringContaining(cause)]);
  });

  test('have one spelling, and stand on the board before a ruling names them', async () => {
    const { played, ruling } = await withBallots([{ count: 2, ranking: ['a'] }]);
    const unsorted = ['b', 'a'].map((id) => ({ count: 1, ranking: [id] }));
    const name = played.store(utf8(canonicalJson(unsorted)));
    expectRefused(played, played.sign('server', 'paper-ballots', { ballots: name }), 'malformed', /canonical/);
    const resultWith = (...rulings) =>
      played.sign('server', 'result', played.resultBody({ ...played.state.result, rulings }));
    expectRefused(played, resultWith({ ...ruling, ballots: name }), 'out-of-turn', /not on the board/);
    expectRefused(played, resultWith(ruling, { ...ruling, source: 'Post' }), 'out-of-turn', /adds one ruling/);
  });
});
