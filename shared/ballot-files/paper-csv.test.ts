import { expect, test } from 'vitest';
import { utf8 } from '../crypto/bytes.ts';
import { typedWeight } from '../election/typed-paper.ts';
import { toCsv } from '../exports/csv.ts';
import { paperHeadings, readPaperCsv } from './paper-csv.ts';

const candidates = ['a', 'b', 'c'].map((id) => ({ id }));
const names = ['Zoë', 'Lee, Ann', 'Bo'];
const RANKED = { contest: { kind: 'ranked', candidates }, names };
const STAR = { contest: { kind: 'star', maxScore: 5, candidates }, names };
const TENTHS = { scale: '10/1', notation: 'decimal' };
const HEADINGS = 'Zoë,"Lee, Ann",Bo\n';

test.each([
  ['as it is offered', utf8(toCsv([paperHeadings(RANKED), [1, 2, '', 1], [2, '', 1, '']]))],
  [
    'under a title, in another order',
    Buffer.from('Postal votes\r\n\r\nbo;ZOË;Lee, Ann\r\n1;2;-\r\n;;\r\n;;1,0\r\n', 'latin1'),
  ],
  ['as Unicode text', Buffer.from('\ufeffZoë\tLee, Ann\tBo\tNote\n2\t\t1\ttorn\n\t1', 'utf16le')],
])('a sheet is read %s', (_, bytes) => {
  expect(readPaperCsv(bytes, RANKED)).toEqual([
    { count: 1, ranking: ['c', 'a'] },
    { count: 1, ranking: ['b'] },
  ]);
});

test('a score of 0 is a mark, and a weight is the ballot’s count', () => {
  const file = utf8(`Weight,${HEADINGS}"1,5",0,,5`);
  expect(readPaperCsv(file, { ...STAR, scale: TENTHS })).toEqual([{ count: 15, scores: [0, null, 5] }]);
});

test('candidates who share a name are told apart by their ids', () => {
  expect(paperHeadings({ ...RANKED, names: ['Bo', 'bo', 'Weight'] })).toEqual(['Ballot', 'a', 'b', 'c']);
});

test.each([
  [`${HEADINGS}1,,\n\n1,1,`, 'Row 4: Zoë and Lee, Ann share rank 1'],
  [`${HEADINGS}1,3,`, 'Rank 2 is missing'],
  [`${HEADINGS}x,,`, 'Zoë: a rank is a whole number from 1 to 3, not “x”'],
  [`Count,${HEADINGS}12,1,,`, 'the column "Count", which is not read'],
  [`${HEADINGS}1,,,2`, 'a column without a heading'],
  [`Ballot,${HEADINGS}7,1,,\n7,1,,`, 'Ballot "7" is in the file twice'],
  [`Ballot,${HEADINGS}Total,1,,`, 'no number of a ballot'],
  [`Ballot,${HEADINGS}1,,,`, 'It has no mark'],
  ['Zoë,Bo\n1,2', 'no column "Lee, Ann"'],
  [`Bo,${HEADINGS}1,,,`, 'Two columns'],
  [HEADINGS, 'no ballot below'],
  ['First,Second\nZoe,Ann', 'No row has the candidates’ names'],
  ['PK\u0003\u0004\0\0', 'not a CSV file'],
])('%j is refused with its cause', (text, cause) => {
  expect(() => readPaperCsv(utf8(text), RANKED)).toThrow(cause);
});

test.each([
  [TENTHS, '1,234', 'two ways'],
  [TENTHS, '0.25', 'steps of 0.1'],
  [TENTHS, '50%', 'as the roll does'],
  [{ scale: '200/1', notation: 'percent' }, '12.5', 'such as 0.5%'],
])('under %j, the weight %s is not guessed', (scale, typed, cause) => {
  expect(() => typedWeight(scale, typed)).toThrow(cause);
});
