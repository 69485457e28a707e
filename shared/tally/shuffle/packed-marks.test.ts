import { backend } from '@tabella/native/backend';
import { expect, test } from 'vitest';
import { marksOf, randomChoice } from '../../contests/contest.ts';
import { toHex, toLittleEndian } from '../../crypto/bytes.ts';
import { integerSource, seededRandom } from '../../crypto/random.ts';
import { range } from '../../lists.ts';
import { accepted } from '../../refusal.ts';
import { candidates, manifestFor, QUESTION } from '../../testing/parties.ts';
import { embed } from './embedding.ts';
import { elementsPerMarks, marksReader, packMarks } from './packed-marks.ts';

const group = backend.group('ristretto255');
const many = (count, prefix = 'c') => candidates(...range(count).map((number) => `${prefix}${number}`));
const contestOf = (given) =>
  manifestFor({ definition: { casting: 'link', contests: [{ id: 'x', title: 'X', ...given }] } }).contests[0];
const lists = (count, size) =>
  range(count).map((list) => ({ id: `l${list}`, name: `L${list}`, candidates: many(size, `l${list}-`) }));
const grades = ['good', 'fair', 'poor'].map((id) => ({ id, name: id }));

test.each([
  ['a question', 1, QUESTION],
  ['3 of 41, with write-ins', 1, { kind: 'choose', seats: 3, writeIns: 2, candidates: many(41) }],
  ['approval of 240', 1, { kind: 'approval', seats: 1, candidates: many(240) }],
  ['approval of 241', 2, { kind: 'approval', seats: 1, candidates: many(241) }],
  ['a ranking of 25', 1, { kind: 'ranked', method: 'irv', candidates: many(25) }],
  ['a ranking of 44', 2, { kind: 'ranked', method: 'irv', candidates: many(44) }],
  ['lists', 1, { kind: 'list', seats: 9, method: 'dhondt', panachage: true, cumulation: 2, lists: lists(6, 9) }],
  ['scores', 1, { kind: 'score', seats: 1, maxScore: 10, candidates: many(12) }],
  ['STAR', 1, { kind: 'star', maxScore: 5, candidates: many(5) }],
  ['grades', 1, { kind: 'majority-judgment', seats: 1, grades, candidates: many(7) }],
])('%s: every vote comes back from %i elements', (name, elements, given) => {
  const contest = contestOf(given);
  const [read, below] = [marksReader(group, contest), integerSource(seededRandom(name))];
  expect(elementsPerMarks(group, contest)).toBe(elements);
  for (let round = 0; round < 25; round++) {
    const marks = accepted(marksOf(contest, randomChoice(contest, below)));
    const packed = packMarks(group, contest, marks);
    expect(packed).toHaveLength(elements + 3 * (contest.writeIns ?? 0));
    expect(read(packed)).toEqual(marks);
  }
});

test.each([
  ['by slot', { kind: 'choose', seats: 2, candidates: many(6) }, 1 + 6 + 15],
  ['by option', { kind: 'choose', seats: 3, candidates: many(4) }, 1 + 4 + 6 + 4],
  [
    'with repeats',
    { kind: 'list', seats: 2, method: 'dhondt', panachage: true, cumulation: 2, lists: lists(1, 2) },
    2 * 6,
  ],
])('each vote has one number, spelt %s', (_, given, votes) => {
  const read = marksReader(group, contestOf(given));
  const found = range(200).flatMap((number) => read(embed(group, toLittleEndian(BigInt(number), 30))) ?? []);
  expect(found).toHaveLength(votes);
  expect(new Set(found.map((marks) => JSON.stringify(marks))).size).toBe(votes);
});

test('the same payload in another element is no vote', () => {
  const read = marksReader(group, contestOf(QUESTION));
  const [honest] = embed(group, toLittleEndian(1n, 30));
  const variants = range(256).flatMap((byte) => [honest.with(0, byte), honest.with(31, byte)]);
  const elements = variants.filter((bytes) => group.decode(bytes));
  expect(elements.length).toBeGreaterThan(20);
  expect(new Set(elements.filter((element) => read([element])).map(toHex))).toEqual(new Set([toHex(honest)]));
});
