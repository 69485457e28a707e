import { describe, expect, test } from 'vitest';
import { range } from '@tabella/shared/lists';
import { read, saying } from './testing/rolls.ts';

const column = (heading, cells, options?) =>
  read([`Name\t${heading}`, ...cells.map((cell, row) => `Voter ${row}\t${cell}`)].join('\n'), options);

describe('a proxy', () => {
  const columns = ['id', 'name', 'email', 'proxy'];
  const roll = (first, second = '') => `Id;Name;Email;Proxy
001;Voter One;one@example.org;${first}
002;Zoë Two;two@example.org;${second}
003;Voter Three;family@example.org;
004;Voter Four;family@example.org;
005;Voter Four;five@example.org;-`;
  const proxiesOf = ({ voters }) => voters.flatMap(({ id, proxy }) => (proxy ? `${id} to ${proxy}` : []));

  test.each([
    ...['002', '2', 'TWO@example.org', 'two, zoe'].map((cell) => [cell, '002']),
    ['Voter Three <family@example.org>', '003'],
  ])('%s is %s', async (cell, id) => {
    const reading = await read(roll(cell), { columns });
    expect([proxiesOf(reading), reading.problems]).toEqual([[`001 to ${id}`], []]);
  });

  test.each([
    ['Voter Nine', 'is not the id, email address or name'],
    ['Voter Four', 'row 5 or in row 6'],
    ['family@example.org', 'row 4 or in row 5'],
    ['1', 'that same voter'],
  ])('%s is a problem', async (cell, words) => {
    const reading = await read(roll(cell), { columns });
    expect([proxiesOf(reading), reading.problems]).toEqual([[], [saying(words, { row: 2 })]]);
  });

  test('cannot pass a vote on', async () => {
    const chain = await read(roll('002', '003'), { columns });
    expect([proxiesOf(chain), chain.problems]).toEqual([['002 to 003'], [saying('passed on twice', { row: 2 })]]);
    expect(proxiesOf(await read(roll('002', '001'), { columns }))).toEqual([]);
  });

  test('is confirmed by the official, however far down the first one is', async () => {
    const reading = await column('Proxy holder', [...range(600).map(() => ''), 'Voter 7']);
    expect(reading.problems).toEqual([saying('1 voter’s ballot goes')]);
  });

  test('is not read from a column that names those whom a voter represents', async () => {
    const reading = await column('Holds proxy for', ['Voter 1', '']);
    expect([proxiesOf(reading), reading.problems]).toEqual([[], [saying('whom a proxy votes for')]]);
  });

  test('does not lend its address to the voter', async () => {
    const { voters } = await column('Proxy email', ['one@example.org']);
    expect(voters[0].email).toBe('');
  });
});

describe('membership status', () => {
  const STATUSES = ['Active', 'Lapsed', 'lapsed', ''];

  test('leaves nobody out until the official says whom', async () => {
    expect(await column('Status', STATUSES)).toMatchObject({
      rows: { voters: 4 },
      problems: [saying('"Voter 1" in row 3, "Voter 2" in row 4'), saying('is empty for "Voter 3"')],
    });
    expect(await column('Status', STATUSES, { leaveOut: [] })).toMatchObject({ rows: { voters: 4 }, problems: [] });
    expect(await column('Status', STATUSES, { leaveOut: ['LAPSED', ''] })).toMatchObject({
      voters: [{ name: 'Voter 0' }],
      rows: { excluded: 3 },
      problems: [],
    });
  });

  test('a status that nobody has is a problem, as is one without a column', async () => {
    expect((await column('Status', STATUSES, { leaveOut: ['Lapsd'] })).problems).toEqual([saying('never says')]);
    expect((await column('Year', ['1'], { leaveOut: ['1'] })).problems).toEqual([saying('No column')]);
  });

  test.each([
    ['Good standing', 'No'],
    ['Suspended', 'Yes'],
  ])('under "%s" it is "%s" that is doubtful', async (heading, value) => {
    const { statuses } = (await column(heading, ['Yes', 'No'])).source;
    expect(statuses.filter(({ doubtful }) => doubtful)).toEqual([{ value, rows: 1, doubtful: true }]);
  });

  test('a second such column is a problem', async () => {
    const { problems } = await column('Status\tSuspended', ['Active\tNo', 'Active\tYes']);
    expect(problems).toEqual([saying('"Suspended" leaves nobody out')]);
  });

  test('someone who is left out is no proxy, and the faults of their row do not matter', async () => {
    const text = 'Name,Email,Status,Proxy\nVoter One,,Active,Voter Two\nVoter Two,no address,Left,';
    expect((await read(text, { leaveOut: ['Left'] })).problems).toEqual([saying('the proxy "Voter Two" is not')]);
  });
});

describe('other columns', () => {
  const valuesOf = async (...given) => (await column(...given)).voters.map(({ fields }) => fields?.[given[0]]);

  test.each([
    [
      ['Chess; Rowing', 'Arts, Design', ''],
      [['Chess', 'Rowing'], ['Arts, Design'], []],
    ],
    [
      ['Chess | Rowing', 'Chess, Drama'],
      [
        ['Chess', 'Rowing'],
        ['Chess', 'Drama'],
      ],
    ],
    [
      ['Chess, Rowing', 'chess'],
      [['Chess', 'Rowing'], ['chess']],
    ],
    [
      ['"Chess\nRowing"', 'Chess ::: Chess'],
      [['Chess', 'Rowing'], ['Chess']],
    ],
    [
      ['Arts, Design', 'Law'],
      [['Arts, Design'], ['Law']],
    ],
  ])('the cells %j hold %j', async (cells, values) => {
    expect(await valuesOf('Societies', cells)).toEqual(values);
  });

  test('the group is among them', async () => {
    expect(await valuesOf('Faculty', ['Law'])).toEqual([['Law']]);
  });

  test.each([
    ['Phone', ['1', '1', '2', '2']],
    ['Religion', ['A', 'A', 'B', 'B']],
    ['Joined', ['1.2.2020', '1.2.2020', '1.3.2020', '1.3.2020']],
    ['Boat', ['Ariel', 'Belle', 'Cleo', 'Dora']],
  ])('%s is not kept unless it is asked for', async (heading, cells) => {
    expect((await column(heading, cells)).voters.filter(({ fields }) => fields)).toEqual([]);
    for (const options of [{ keep: [heading.toUpperCase()] }, { columns: ['auto', 'field'] }])
      expect(await valuesOf(heading, cells, options)).toEqual(cells.map((cell) => [cell]));
  });

  test('one whose values repeat is kept', async () => {
    expect(await valuesOf('Fleet', ['A', 'A', 'B', 'B'])).toEqual([['A'], ['A'], ['B'], ['B']]);
  });

  test('commas are a problem where a condition goes by the column', async () => {
    const [cells, keep] = [['Chess, Rowing'], ['Society']];
    expect((await column('Society', cells, { keep })).problems).toEqual([saying('is read as one value')]);
    expect(await column('Society', cells, { keep, columns: ['auto', 'list'] })).toMatchObject({
      voters: [{ fields: { Society: ['Chess', 'Rowing'] } }],
      problems: [],
    });
  });
});
