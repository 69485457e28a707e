import { describe, expect, test } from 'vitest';
import { eligibleVoters } from '../api/status.ts';
import { statusOf } from '../protocol/status.ts';
import { listOf, paperAnswers, resultOf } from '../testing/counted.ts';
import { answer, COUNCIL, manifestFor, picks, QUESTION, TIMES } from '../testing/parties.ts';
import { openElection } from '../testing/played-election.ts';
import { checkNextRuling } from '../verify/verify-result.ts';
import { contestsAwaitingPaper, nextPaperRuling, noPaperVotes, votersWithoutLiveCard } from './paper-votes.ts';

function election({ members, yes, contests = [QUESTION], version, ...overrides }) {
  return openElection({
    guardians: 1,
    version,
    overrides: { quorum: 1, ...overrides },
    definition: { contests },
    votes: Array(yes).fill({ question: answer('yes') }),
    spare: members - yes,
  });
}
const LEAVE = { withoutCard: 0 };
const failuresOf = async (played) => (await played.record().verify()).failures.map(({ message }) => message);

describe('the eligible', () => {
  test('include those who vote on paper: 155 of 240 are not two thirds', async () => {
    const bylaw = { ...QUESTION, majority: 'qualified', threshold: '2/3', denominator: 'eligible' };
    const played = election({ members: 240, yes: 145, contests: [bylaw], paper: LEAVE });
    await played.revoke(played.cards.slice(-30), 'paper').finish();
    await played.publish([paperAnswers(10)]);
    expect(played.state.result.contests[0]).toMatchObject({
      combined: { yes: 155, denominator: 240, yesNeeded: 160, outcome: 'rejected', turnout: { absent: 85 } },
      total: { yes: 145, denominator: 240, outcome: 'rejected' },
      electorate: { cards: 210, paper: 30, struckOff: 0 },
    });
    expect(eligibleVoters(statusOf(played.state))).toBe(240);
  });

  test.each([
    [true, { outcome: 'no-quorum', ballotsNeeded: 10, turnout: { eligible: 20 } }],
    [false, { outcome: 'accepted', ballotsNeeded: 6, turnout: { eligible: 12 } }],
  ])('keep those struck off after opening, unless the manifest says otherwise (%s)', async (keepStruckOff, total) => {
    const played = election({ members: 20, yes: 7, contests: [{ ...QUESTION, quorum: '1/2' }], keepStruckOff });
    await played.revoke(played.cards.slice(-8), 'struck-off').finish();
    expect(played.state.result.contests[0].total).toMatchObject(total);
    expect(await failuresOf(played)).toEqual([]);
  });

  test.each([
    [{ before: 0, after: 30 }, 30, 30],
    [{ before: 0, after: 38 }, 30, 38],
    [{ before: 32, after: 0 }, 30, 30],
    [{ before: 2, after: 0 }, 0, 0],
    [{ before: 2, after: 30 }, undefined, 32],
  ])('without a live card are suggested for version 1, from %o and %s on paper', (revoked, paper, voters) => {
    expect(votersWithoutLiveCard(revoked, paper)).toBe(voters);
  });
});

describe('paper votes', () => {
  test.each([
    [undefined, 'set up without votes on paper'],
    [{ withoutCard: 10 }, '1000 voters who never had a card, and this election allows 10'],
  ])('do not verify when 1,000 join 20 cards, with the leave %o', async (paper, cause) => {
    const played = await election({ members: 20, yes: 2, ...(paper && { paper }) }).finish();
    await played.publish([paperAnswers(1000, 0, { withoutCard: 1000 })]);
    expect(await failuresOf(played)).toEqual([expect.stringContaining(cause)]);
  });

  test('of all sources together stay within those marked and the cap', () => {
    const manifest = manifestFor({ definition: { contests: [QUESTION], paper: { withoutCard: 2 } } });
    const refusal = (earlier, next) =>
      checkNextRuling(manifest, resultOf(manifest, [], { all: { cards: 20, paper: 3 } }, { rulings: earlier }), next)
        ?.message;
    const byPost = (yes, withoutCard = 0) => paperAnswers(yes, 0, { source: 'By post', withoutCard });
    expect(refusal([], paperAnswers(3))).toBeUndefined();
    expect(refusal([], paperAnswers(3, 0, { blank: 1 }))).toContain('4 paper ballots. Only 3 were marked');
    expect(refusal([paperAnswers(3)], byPost(1))).toContain('4 paper ballots');
    expect(refusal([paperAnswers(3)], byPost(2, 2))).toBeUndefined();
    expect(refusal([paperAnswers(3)], byPost(3, 2))).toContain('6 paper ballots');
    expect(refusal([paperAnswers(0, 0, { withoutCard: 1 })], byPost(0, 2))).toContain('allows 2');
  });

  test('must be entered for every contest before publishing, even as zeros', async () => {
    const played = election({ members: 5, yes: 2, contests: [QUESTION, COUNCIL], paper: LEAVE });
    await played.revoke(played.cards.slice(-2), 'paper').finish();
    const publishing = () => played.offer(played.sign('server', 'published', { at: TIMES.closes }))?.message;
    expect(contestsAwaitingPaper(played.manifest, played.state.result)).toEqual(['question', 'council']);
    await played.publish([paperAnswers(1)]);
    expect(publishing()).toContain('"council" has no paper figures');
    await played.publish([paperAnswers(1), noPaperVotes(played.manifest.contests[1])]);
    expect(publishing()).toBeUndefined();
    expect(await failuresOf(played)).toEqual([]);
  });
});

describe('a source of paper votes', () => {
  const first = paperAnswers(3);
  const SPELLINGS = ['TOWN HALL', 'town  hall', 'Townhall', 'Town\u00a0hall\u200b'];

  test.each(SPELLINGS)('does not count twice on a board, as %j', async (source) => {
    const played = election({ members: 8, yes: 1, paper: LEAVE });
    await played.revoke(played.cards.slice(-6), 'paper').finish();
    await played.publish([first]);
    await played.publish([first, { ...first, source }]);
    expect(await failuresOf(played)).toEqual([expect.stringContaining('is entered as "Town hall"')]);
  });

  test.each(['Town hall', ...SPELLINGS])('is replaced only on request, and keeps its first spelling: %j', (source) => {
    const [rulings, corrected] = [[first, paperAnswers(1, 0, { source: 'By post' })], paperAnswers(2, 1, { source })];
    expect(nextPaperRuling(rulings, { ...first, source }, undefined)).toBeUndefined();
    expect(nextPaperRuling(rulings, corrected, undefined).message).toContain('give replaces=1');
    expect(nextPaperRuling(rulings, corrected, 2).refused).toBe('conflict');
    expect(nextPaperRuling(rulings, corrected, 1)).toEqual(paperAnswers(2, 1));
  });

  test('under a new name replaces nothing, and is not added instead', () => {
    const recount = paperAnswers(4, 0, { source: 'Town hall (recount)' });
    expect(nextPaperRuling([first], recount, 1).message).toContain('has no totals to replace');
  });

  test('is not set back by a late retry', () => {
    const rulings = [first, paperAnswers(2), paperAnswers(1)];
    expect(nextPaperRuling(rulings, paperAnswers(1), 2)).toBeUndefined();
    expect(nextPaperRuling(rulings, paperAnswers(2), 1).refused).toBe('conflict');
  });

  test('that version 1 counted twice can be withdrawn under either spelling', () => {
    const rulings = [first, { ...first, source: 'town hall' }];
    expect(nextPaperRuling(rulings, paperAnswers(0), 1).source).toBe('Town hall');
    expect(nextPaperRuling(rulings, paperAnswers(0, 0, { source: 'town hall' }), 2).source).toBe('town hall');
  });
});

test('unopened ballots withhold a contest if they could change it, paper included', () => {
  const manifest = manifestFor({ definition: { contests: [COUNCIL], paper: {} } });
  const lists = [listOf(manifest, 'council', [[6, picks('a', 'b')]])];
  const count = (ballots, paper) =>
    resultOf(
      manifest,
      lists,
      { all: { cards: 20, paper } },
      { withheld: [{ contest: 'council', unit: null, ballots }] },
    );
  expect(count(2, 0)).toMatchObject({ withheld: [], contests: [{ unopened: 2, total: { winners: ['a', 'b'] } }] });
  expect(count(3, 0)).toMatchObject({ withheld: [{ contest: 'council', ballots: 9 }], contests: [] });
  expect(count(2, 1).contests).toEqual([]);
});
