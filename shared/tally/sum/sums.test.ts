import { describe, expect, test } from 'vitest';
import { openBallot } from '../../casting/link/ballot.ts';
import { fieldsOf, judgeOf, randomChoice } from '../../contests/contest.ts';
import { concat, split } from '../../crypto/bytes.ts';
import { integerSource, seededRandom } from '../../crypto/random.ts';
import { summedBitsOf } from '../../format/summed-bits.ts';
import { range } from '../../lists.ts';
import { ballotOfValues } from '../../testing/forged-sums.ts';
import { answer, candidates, COUNCIL, QUESTION } from '../../testing/parties.ts';
import { PlayedLink } from '../../testing/played-link.ts';
import { shuffleOf } from '../shuffle/state.ts';
import { openLists } from '../shuffle/verify-count.ts';
import { bitsOfMarks, marksOfPlaintexts, plaintextOfBit } from './bits.ts';

const pair = candidates('a', 'b');
const SCORE = { id: 'score', kind: 'score', title: 'Score', maxScore: 2, candidates: pair };
const SUMMED = [
  QUESTION,
  { ...QUESTION, id: 'both', by: 'both' },
  COUNCIL,
  { ...COUNCIL, id: 'one', seats: 1 },
  { ...COUNCIL, id: 'panel', kind: 'approval' },
  SCORE,
  { id: 'grades', kind: 'majority-judgment', title: 'Grades', candidates: pair, grades: candidates('good', 'poor') },
];
const CHAIR = { id: 'chair', kind: 'ranked', title: 'Chair', method: 'irv', candidates: candidates('a', 'b', 'c') };

function opened(contests, weights) {
  const played = new PlayedLink({ weights: ['1'], definition: { contests } }).ceremony().confirmWords();
  played.cards = played.issue(weights.map((weight) => ({ weight })));
  return played.open();
}

function plainTotals(contest, votes) {
  const weightOf = (some) => some.reduce((sum, { weight }) => sum + weight, 0);
  const valid = votes.filter(({ marks }) => judgeOf(contest)(marks) === 'valid');
  const isUnused = (option) => option.type === 'blank' && ['choose', 'approval'].includes(contest.kind);
  const fields = fieldsOf(contest).map(({ options }, field) =>
    options.map((option, position) =>
      isUnused(option) ? 0 : weightOf(valid.filter(({ marks }) => marks.fields[field].includes(position))),
    ),
  );
  return { cast: weightOf(votes), blank: weightOf(votes) - weightOf(valid), fields };
}

test.each([
  ['beside mixed ones', [{ ...CHAIR, id: 'heads', by: 'heads' }, ...SUMMED, CHAIR], 100],
  ['with large weights', SUMMED, 1_000_000],
])('every summed kind %s opens to a plain count, and each ballot to its marks', async (seed, contests, heaviest) => {
  const below = integerSource(seededRandom(seed));
  const played = opened(
    contests,
    range(14).map(() => 1 + ((below(1000) * 1000 + below(1000)) % heaviest)),
  );
  const cast = new Map();
  // The first votes blank, and the second votes again.
  for (const [turn, card] of [...played.cards, played.cards[1]].entries()) {
    const choices = played.manifest.contests.map((contest) => [contest.id, randomChoice(contest, below)]);
    const given = turn === 0 ? {} : Object.fromEntries(choices);
    const [body, marks] = [played.vote(card, given), played.marks(card, given)];
    const shown = openBallot(played.election, card.published, body.ballot, played.seeds.get(played.trackerOf(body)));
    expect(shown).toEqual(marks);
    cast.set(card, marks);
  }
  await played.finish();
  const lists = await openLists(shuffleOf(played.state).lists, played.checker, 1);
  played.manifest.contests.forEach((contest, index) => {
    const votes = [...cast].map(([{ printed }, marks]) => ({ weight: printed.weight, marks: marks[index] }));
    const heads = votes.map((vote) => ({ ...vote, weight: 1 }));
    if (contest.kind === 'ranked') {
      const rows = (contest.by ? heads : votes).flatMap(({ weight, marks }) => Array(weight).fill(marks));
      expect(lists[index].ballots.map(JSON.stringify).sort()).toEqual(rows.map(JSON.stringify).sort());
      return;
    }
    expect(lists[index].sums).toEqual({
      weight: plainTotals(contest, votes),
      ...(contest.by === 'both' && { heads: plainTotals(contest, heads) }),
    });
  });
  expect(await played.record().verify()).toMatchObject({ ok: true, blamed: [], ballots: 14 });
});

test('whatever bits obey the rules are one valid or blank vote', () => {
  const { manifest, election } = opened(SUMMED, [1]);
  const { group } = election.suite;
  const allowed = manifest.contests.map((contest) => {
    const { count } = summedBitsOf(contest);
    return range(2 ** count).filter((pattern) => {
      const bits = range(count).map((bit) => (pattern >> bit) & 1);
      const plaintexts = bits.map((bit) => plaintextOfBit(group, bit));
      const marks = marksOfPlaintexts(group, contest, plaintexts);
      if (marks) {
        expect(judgeOf(contest)(marks)).toBe(bits.at(-1) ? 'blank' : 'valid');
        expect(bitsOfMarks(contest, marks)).toEqual(bits);
      }
      return marks;
    }).length;
  });
  expect(allowed).toEqual([3, 3, 1 + 3 + 3, 1 + 3, 2 ** 3, 4 ** 2, 3 ** 2]);
});

describe("a ballot's proof", () => {
  const played = opened([COUNCIL, SCORE], [3]);
  const [card] = played.cards;
  // Three candidates, then 0 to 2 unused choices.
  const council = [1, 0, 0, 0, 1, 0];
  // Three scores for each of two candidates, whether each is left out, then how many are.
  const score = [0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0];
  const faultOf = (ballot) => played.task('checkLinkBallots', { items: [{ card: card.published, ballot }] })[0]?.check;
  const forged = (...values) => ballotOfValues(played.election, played.unlock(card), values.flat(), played.random);

  test('holds for a vote', () => expect(faultOf(forged(council, score))).toBeUndefined());

  test.each([
    ['a bit of 2', [2, 0, 0, 1, 0, 0], score],
    ['a bit of -1', [1, 1, -1, 0, 1, 0], score],
    ['too many choices', [1, 1, 1, 1, 0, 0], score],
    ['too many choices, with a negative number unused', [1, 1, 1, 2, -1, 0], score],
    ['no number of unused choices', [1, 1, 0, 0, 0, 0], score],
    ['a vote that claims to be blank', [1, 0, 0, 0, 0, 1], score],
    ['a blank that claims to be a vote', [0, 0, 0, 0, 1, 0], score],
    ['two scores for one candidate', council, [0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0]],
    ['scores that claim to be blank', council, [0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1]],
    ['no scores that claim to be a vote', council, [0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 0]],
  ])('fails for %s', (_what, ...values) => expect(faultOf(forged(...values))).toBe('ballot-proof'));
});

describe('totals', () => {
  function closed() {
    const played = opened([QUESTION], [2, 3, 5]);
    ['yes', 'no', 'yes'].forEach((given, index) => played.vote(played.cards[index], { question: answer(given) }));
    played.close().endCards();
    return [played, shuffleOf(played.state).lists[0]];
  }

  test('are never mixed, and are decrypted only once a quorum has signed the box', () => {
    const [played, list] = closed();
    const sign = (id) => played.post(id, 'box', { hash: played.state.closed.box });
    const decryption = { list: 0, shuffle: played.state.closed.index, shares: '0'.repeat(64), proof: '' };
    const offer = (...entry) => played.offer(played.sign(...entry))?.message;
    sign('guardian-1');
    expect(offer('server', 'mix-turn', { list: 0, keep: 0, guardian: 'guardian-1' })).toMatch(/is summed/);
    expect(offer('guardian-1', 'decryption', decryption)).toMatch(/once a quorum has signed/);
    sign('guardian-2');
    expect(offer('guardian-3', 'decryption', decryption)).toMatch(/has not signed/);
    expect(offer('guardian-1', 'decryption', { ...decryption, chain: '0'.repeat(64) })).toBeDefined();
    expect(offer('guardian-1', 'decryption', decryption)).toBeUndefined();
    expect(list.decryptions).toHaveLength(1);
  });

  test('that a guardian shifts are not proven, and the others open the true ones', async () => {
    const [played, list] = closed();
    const { group } = played.election.suite;
    played.signBox().post('guardian-3', 'box', { hash: played.state.closed.box });
    await played.decrypt(list, 'guardian-1', ({ shares, proof }) => {
      const [first, ...rest] = split(shares, 32);
      const shifted = group.encode(group.multiply(group.decode(first), group.decode(group.generator)));
      return { shares: concat([shifted, ...rest]), proof };
    });
    await played.decrypt(list, 'guardian-2');
    expect(await played.checker.open(list)).toMatchObject({ refused: 'invalid-proof' });
    await played.decrypt(list, 'guardian-3');
    expect((await played.checker.open(list)).sums.weight).toEqual({ cast: 10, blank: 0, fields: [[7, 3, 0]] });
    await played.publish();
    expect(await played.record().verify()).toMatchObject({ ok: true, blamed: [{ party: 'guardian-1' }] });
  });
});
