/** Whole elections, from the manifest to a verified result. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packagePath } from '@tabella/native/package-root';
import { describeWithAddon, native } from '@tabella/native/testing/addon';
import { ballotEntry } from '../board/entries.ts';
import { marksOf, randomChoice } from '../contests/contest.ts';
import { countContest } from '../contests/counting.ts';
import { portableBackend } from '../crypto/backend.ts';
import { integerSource, seededRandom } from '../crypto/random.ts';
import { suitesWith } from '../format/schemes.ts';
import { range } from '../lists.ts';
import { shuffleOf } from '../tally/shuffle/state.ts';
import { confirmedAnyway, withBallot } from '../testing/forgeries.ts';
import { answer, COUNCIL, picks, QUESTION } from '../testing/parties.ts';
import { openElection, PlayedElection, playElection } from '../testing/played-election.ts';

const VOTES = [
  { question: answer('yes'), council: picks('a', 'b') },
  { question: answer('yes'), council: { ...picks('a'), writeIns: ['Zoë Ωmega 名'] } },
  { question: answer('no'), council: picks('b', 'a') },
];
const CONTESTS = [QUESTION, { ...COUNCIL, writeIns: 1 }];

async function verified(played) {
  const report = await played.record().verify();
  expect(report).toMatchObject({ ok: true, failures: [], blamed: [], fingerprint: played.election.fingerprint });
  return report;
}
const totalsOf = async (played) => (await verified(played)).result.contests.map(({ total }) => total);

it.each(suitesWith('return-codes'))('an election on %s gives what its voters meant', async (suite) => {
  const guardians = suite === 'ristretto255' ? 4 : 2;
  const played = await playElection({ guardians, definition: { suite, contests: CONTESTS }, votes: VOTES });
  const [question, council] = await totalsOf(played);
  expect(question).toMatchObject({ yes: 2, no: 1, outcome: 'accepted', turnout: { eligible: 4, absent: 1 } });
  expect(council).toMatchObject({ winners: ['a', 'b'], writeIns: [{ text: 'Zoë Ωmega 名', ballots: 1 }] });
  expect(council.votes.map(({ votes }) => votes)).toEqual([3, 2, 0, 1]);
});

it.each(['ristretto255', 'modp-2048'])('every kind of contest on %s counts as it does in the clear', async (suite) => {
  const { contests, languages } = JSON.parse(readFileSync(packagePath('examples', 'every-contest.json'), 'utf8'));
  const played = openElection({ guardians: 1, definition: { suite, contests, languages }, spare: 2 });
  const below = integerSource(seededRandom('choices'));
  const all = played.manifest.contests;
  const votes = range(2).map(() =>
    Object.fromEntries(all.map((contest) => [contest.id, randomChoice(contest, below)])),
  );
  votes.forEach((choices, index) => played.vote(played.cards[index], choices));
  const inTheClear = all.map((contest) =>
    countContest(contest, {
      ballots: votes.map((vote) => marksOf(contest, vote[contest.id])),
      eligible: 2,
      rulings: [],
    }),
  );
  expect(await totalsOf(await played.finish())).toEqual(inTheClear);
});

describe('an election', () => {
  it.each([
    ['no cards', { spare: 0 }, { eligible: 0, valid: 0, blank: 0, absent: 0 }, []],
    ['no ballots', { spare: 2 }, { eligible: 2, valid: 0, blank: 0, absent: 2 }, []],
    ['one ballot', { votes: [VOTES[0]] }, { eligible: 2, valid: 1, blank: 0, absent: 1 }, ['a', 'b']],
    ['only blank ballots', { votes: [{}, {}] }, { eligible: 3, valid: 0, blank: 2, absent: 1 }, []],
  ])('with %s', async (_, options, turnout, winners) => {
    const [question, council] = await totalsOf(await playElection(options));
    expect(question).toMatchObject({ turnout, outcome: turnout.valid > 0 ? 'accepted' : 'rejected' });
    expect(council).toMatchObject({ turnout, winners, tied: [] });
  });

  it('can be decrypted by any quorum, in any order', async () => {
    const played = openElection({ guardians: 5, overrides: { quorum: 3 }, votes: [VOTES[0], VOTES[2], VOTES[0]] });
    await played.close().endCards().signBox().count(['guardian-5', 'guardian-2', 'guardian-4']);
    expect((await totalsOf(played))[0]).toMatchObject({ yes: 2, no: 1 });
  });

  it('with styles and units mixes and counts each part on its own', async () => {
    const styles = [
      { id: 'citizens', contests: ['council', 'question'] },
      { id: 'residents', contests: ['council'] },
    ];
    const units = [{ id: 'north' }, { id: 'south' }, { id: 'west' }];
    const played = new PlayedElection({ guardians: 2, definition: { styles, units, reportByUnit: true } }).ceremony();
    const places = ['citizens north', 'residents north', 'residents south', 'citizens south', 'citizens west'];
    const cards = played.issue(places.map((place) => place.split(' ')).map(([style, unit]) => ({ style, unit })));
    played.open().vote(cards[0], { question: answer('no'), council: picks('a', 'b') });
    played.vote(cards[1], { council: picks('a') });
    played.vote(cards[2], { council: picks('c', 'a') });
    const [question, council] = (await verified(await played.finish())).result.contests;

    expect(
      shuffleOf(played.state).lists.map(({ contest, unit, ballots }) => `${contest} ${unit} ${ballots.length}`),
    ).toEqual(['question north 1', 'council north 2', 'council south 1']);
    const parts = ({ total, units }) => [total, ...units.map(({ result }) => result)];
    expect(parts(question).map(({ no, turnout }) => `${no} of ${turnout.eligible}`)).toEqual([
      '1 of 3',
      '1 of 1',
      '0 of 1',
      '0 of 1',
    ]);
    expect(parts(council).map(({ votes }) => votes.map((row) => row.votes).join(''))).toEqual([
      '311',
      '210',
      '101',
      '000',
    ]);
  });

  it('with write-ins and a tie takes rulings and a lot', async () => {
    const written = (text) => ({ council: { ...picks('a'), writeIns: [text] } });
    const votes = [written('Voter One'), written('V. One'), { council: picks('b', 'a') }, { council: picks('b') }];
    const played = await playElection({ guardians: 1, definition: { contests: [CONTESTS[1]] }, votes });
    const groups = played.state.result.contests[0].total.writeIns.map(({ id }) => id);
    const merge = { type: 'merge-write-ins', contest: 'council', groups };
    expect(await totalsOf(await played.publish([merge]))).toMatchObject([{ winners: ['a'], tied: ['b', groups[0]] }]);
    const lot = { type: 'lot', contest: 'council', order: [groups[0], 'b'] };
    expect(await totalsOf(await played.publish([merge, lot]))).toMatchObject([{ winners: ['a', groups[0]], tied: [] }]);
  });

  it('counts as invalid what corrupt guardians let through, in that contest alone, and warns', async () => {
    const played = openElection({ guardians: 1, spare: 2 });
    const yes = { fields: [[0]], writeIns: [] };
    // Candidate A twice; then Candidate A and the option before the field's first, which is the question's blank.
    for (const [index, council] of [
      [0, 0],
      [0, -1],
    ].entries()) {
      const { ballot } = played.build(played.cards[index], [yes, { fields: [council], writeIns: [] }]);
      expect(
        played.offer(ballotEntry(played.manifest, confirmedAnyway(played, played.cards[index], ballot))),
      ).toBeUndefined();
    }
    const { result, warnings } = await verified(await played.finish());
    expect(result.contests.map(({ total }) => total)).toMatchObject([
      { yes: 2 },
      { turnout: { valid: 0, invalid: 2 }, winners: [] },
    ]);
    expect(warnings).toContainEqual(expect.stringMatching(/^“Council”: .*no readable vote.*Ballots: 2\.$/));
  });

  it('counts revoked and void cards in public, and not among the eligible', async () => {
    const played = openElection({ guardians: 1, votes: [VOTES[0]] });
    played.replace(played.cards[0]);
    played.vote(played.replace(played.cards[1]), VOTES[2]);
    played.close().issue(2);
    const { cards, result } = await verified(await played.endCards().signBox().count());
    expect(cards).toEqual({ live: 2, revoked: 1, void: 3 });
    expect(result.contests[0].total).toMatchObject({ yes: 1, no: 1, turnout: { eligible: 2, absent: 0 } });
  });
});

describeWithAddon("each back end verifies the other's records", () => {
  const play = (backend, suite) =>
    playElection({
      backend,
      guardians: 2,
      definition: { suite, contests: [COUNCIL] },
      votes: [VOTES[0], VOTES[2]],
      spare: 0,
    });

  it.each(['ristretto255', 'modp-2048'])('on %s', async (suite) => {
    const [fast, slow] = [await play(native, suite), await play(portableBackend, suite)];
    const report = await fast.record().verify(portableBackend);
    expect(report.ok).toBe(true);
    expect(await slow.record().verify(native)).toEqual(report);
    // RSA keys do not follow from the seed.
    if (suite === 'ristretto255') expect(slow.texts).toEqual(fast.texts);

    const forged = withBallot(fast, (_, other) => ({ vote: other.vote }));
    for (const backend of [native, portableBackend]) {
      expect((await forged.verify(backend)).failures).toMatchObject([{ check: 'ballot-proof' }]);
    }
  });
});
