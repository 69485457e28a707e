import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readWeight } from '@tabella/shared/count/weight';
import { read, saying, textRows, workbook } from './testing/rolls.ts';

const CONFIRMED = { columns: ['name', 'weight'] };
const roll = (cells) => ['Name;Weight', ...cells.map((cell, row) => `Voter ${row};${cell}`)].join('\n');
const weighing = (cells, options = {}) => read(roll(cells), { ...CONFIRMED, ...options });
const weightsOf = ({ voters }) => voters.map(({ weight }) => weight);

test.each([
  ...[['2'], ['0.4167'], ['12.5%'], ['1/3'], ['125/10000'], ['0.125'], ['1234.567']].map(([same]) => [same, same]),
  ['0,4167', '0.4167'],
  ['.5', '0.5'],
  ['０．５', '0.5'],
  ['007', '7'],
  ['12,5 %', '12.5%'],
  ['4,167%', '4.167%'],
  ['1,250.50', '1250.50'],
  ['1.250,5', '1250.5'],
  ['1,250,000', '1250000'],
  ['12,50,000', '1250000'],
  ["1'250", '1250'],
  ['1\u202f250,5', '1250.5'],
  ['1.25E-02', '0.0125'],
  ['1 / 3', '1/3'],
  ["'1/3", '1/3'],
  ['1 1/2', '3/2'],
  ['1½', '3/2'],
  ['125/10.000', '125/10000'],
  ['85,125/1.000', '85125/1000000'],
  ['12,5 ‰', '125/10000'],
  ['0.30000000000000004', '0.3'],
  ['0,416699999999999', '0.4167'],
  ['0.333333333333333', '1/3'],
  ['0.00416666666666667', '1/240'],
  ['66.6666666666667%', '2/3'],
])('the weight %s is %s', async (cell, weight) => {
  expect(await weighing([cell])).toMatchObject({ voters: [{ weight }], problems: [] });
});

test.each([
  ['', 'has no weight'],
  ['-3', 'below zero'],
  ['03-Jan', 'is a date'],
  ['01.03.2026', 'is a date'],
  ['2026-03-01', 'is a date'],
  ['1,250', 'decimal mark or a thousands separator'],
  ['1.250', 'decimal mark or a thousands separator'],
  ...['two', '1/0', '1,25,0', '1 2', '#DIV/0!', '1e99'].map((cell) => [cell, 'is no number']),
])('the weight "%s" is a problem, and its voter has none', async (cell, words) => {
  const reading = await weighing(['1', cell]);
  expect([weightsOf(reading), reading.problems]).toEqual([['1', undefined], [saying(words, { row: 3 })]]);
});

test('a weight of 0 leaves its row out', async () => {
  expect(await weighing(['1', '0,00'])).toMatchObject({ rows: { voters: 1 }, problems: [saying('weight is 0')] });
});

test('a mark that could be either is settled by its own use elsewhere in the column, or by the official', async () => {
  expect(weightsOf(await weighing(['1,250', '0,5']))).toEqual(['1.250', '0.5']);
  expect(weightsOf(await weighing(['1,250', '2,000,000']))).toEqual(['1250', '2000000']);
  expect((await weighing(['1,250', '0.5'])).source.ambiguousWeight).toBe('1,250');
  expect(weightsOf(await weighing(['1,250', '0.5'], { decimal: 'point' }))).toEqual(['1250', '0.5']);
  expect(weightsOf(await weighing(['1,250', '0.5'], { decimal: 'comma' }))).toEqual(['1.250', '0.5']);
});

test('percentages among plain numbers are a problem', async () => {
  expect((await weighing(['12.5%', '12.5'])).problems).toEqual([saying('a hundred times')]);
});

test('the total is exact, and weights too fine for any election are a problem', async () => {
  expect((await weighing(['0.1', '0.2'])).totalWeight).toBe('0.3');
  expect((await weighing(['1/3', '1/6', '0.5'])).totalWeight).toBe('6/6');
  for (const cells of [['1', '0.123456789012'], Array.from({ length: 200 }, (_, at) => `1/${at + 1000}`)])
    expect(await weighing(cells)).toMatchObject({ totalWeight: undefined, problems: [saying('fewer digits')] });
});

test.each([
  ['1.125', 'General', '1.125'],
  ['0.41666', '0.00', '0.41666'],
  ['0.07', '0.0%', '7%'],
  ['1', '0%', '100%'],
  ['0.28999999999999998', '0%', '29%'],
  ['0.33333333333333331', '# ?/?', '1/3'],
  ['0.125', '# ??/??', '1/8'],
  ['1250', '#,##0', '1250'],
  ['1E-7', 'General', '0.0000001'],
  ['12.5', '0.0&quot;%&quot;', '12.5'],
])('a workbook’s %s in the format %s is %s', async (value, format, weight) => {
  const row = `<row><c t="inlineStr"><is><t>Voter</t></is></c><c s="1"><v>${value}</v></c></row>`;
  const file = workbook({ Roll: textRows([['Name', 'Weight']]) + row }, { formats: [format] });
  expect(await read(file, CONFIRMED)).toMatchObject({ voters: [{ weight }], problems: [] });
});

test('any decimal of up to ten digits is read exactly, as any of these countries writes it', async () => {
  const locales = fc.constantFrom('en', 'de', 'fr', 'de-CH', 'es', 'en-IN');
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 2e9 }), fc.nat(6), locales, async (digits, places, locale) => {
      const cell = (digits / 10 ** places).toLocaleString(locale, { minimumFractionDigits: places });
      const decimal = (0.5).toLocaleString(locale).includes(',') ? 'comma' : 'point';
      const exact = readWeight(`${digits}/${10 ** places}`);
      expect(readWeight(weightsOf(await weighing([cell], { decimal }))[0])).toEqual(exact);
      const [unaided] = weightsOf(await weighing([cell]));
      if (unaided) expect(readWeight(unaided)).toEqual(exact);
    }),
    { numRuns: 200 },
  );
});

test('a column of weights is a problem until the official names its use, whatever else they choose', async () => {
  for (const columns of [undefined, ['name', 'auto']])
    expect((await read(roll(['3', '4']), { columns })).problems).toEqual([saying('weights, which add up to 7')]);
  const unweighted = await read(roll(['3', '4']), { columns: ['auto', 'ignored'] });
  expect([weightsOf(unweighted), unweighted.problems]).toEqual([[undefined, undefined], []]);
});

describe('an owner of several units', () => {
  const columns = ['field', 'name', 'email', 'weight', 'proxy'];
  const OWNERS = `Unit,Owner,Email,Share,Proxy
1A,Owner One,one@example.org,0.1,
1B,Owner Two,two@example.org,0.5,
2A,"One, Owner",one@example.org,0.2,
`;

  test('is a problem, and is summed only once the official asks', async () => {
    expect(await read(OWNERS, { columns })).toMatchObject({
      totalWeight: '0.6',
      source: { severalUnits: 1 },
      problems: [saying('Rows 2 and 4')],
    });
    expect(await read(OWNERS, { columns, sumUnits: true })).toMatchObject({
      voters: [{ weight: '0.3', fields: { Unit: ['1A', '2A'] } }, { weight: '0.5' }],
      rows: { summed: 1 },
      problems: [],
    });
  });

  test('is found across ids, and can be named as a proxy by any of them', async () => {
    const options = { columns: columns.with(0, 'id'), sumUnits: true };
    const { voters } = await read(OWNERS.replace('0.5,', '0.5,2A'), options);
    expect(voters).toMatchObject([{ id: '1A', weight: '0.3' }, { proxy: '1A' }]);
  });

  test.each([
    ['a row that was pasted twice', '1B,Owner Two,two@example.org,0.5,', 2, 'alike in every cell'],
    ['a proxy for only one unit', '2B,Owner Two,two@example.org,0.5,Owner One', 2, 'all of this owner’s units'],
    ['a namesake', '2B,Owner Two,,0.5,', 3, 'may be one person'],
  ])('%s stays a problem', async (_, row, voters, words) => {
    const reading = await read(OWNERS + row, { columns, sumUnits: true });
    expect(reading).toMatchObject({ rows: { voters }, problems: [saying(words)] });
  });

  test('is not someone else at the same address', async () => {
    const reading = await read(`${OWNERS}2B,Owner Three,two@example.org,0.5,`, { columns, sumUnits: true });
    expect(weightsOf(reading)).toEqual(['0.3', '0.5', '0.5']);
  });
});
