import { expect, test } from 'vitest';
import { read, saying, textRows, workbook } from './testing/rolls.ts';

test.each([
  ['Strasse;Nr;PLZ;Ort', 'Hauptstrasse;12a;08001;Zürich', ['Hauptstrasse 12a', '08001 Zürich']],
  ['Address 1;Address 2;City;State;ZIP;Country', '1 Elm St;;Salem;MA;01970;USA', ['1 Elm St', 'Salem MA 01970', 'USA']],
  ['N° de rue;Rue;Code postal;Ville', '7;rue Haute;2000;Neuchâtel', ['7 rue Haute', '2000 Neuchâtel']],
  ['Indirizzo', 'Via Roma, 12, 00100 Roma, Italia', ['Via Roma, 12', '00100 Roma', 'Italia']],
  ['Address', 'Aa, Bb, Cc, Dd, Ee, Ff', ['Aa, Bb', 'Cc', 'Dd', 'Ee', 'Ff']],
  ['City;Country', 'Salem;USA', undefined],
])('the postal address under %s', async (headings, cells, postal) => {
  const { voters, problems } = await read(`Name;${headings}\nVoter One;${cells}\n`);
  expect([voters[0].postal, problems]).toEqual([postal, []]);
  expect(voters[0].id).toMatch(/^[0-9a-f]{16}$/);
});

test('"Address" over email addresses is not a postal one', async () => {
  const { voters } = await read('Name,Address\nVoter One,one@example.org\n');
  expect(voters).toEqual([{ id: expect.any(String), name: 'Voter One', email: 'one@example.org', group: '' }]);
});

test('namesakes without ids or email are two voters if their postal addresses differ', async () => {
  const { voters, rows } = await read('Name;Street\nVoter One;1 Elm St\nVoter One;2 Oak St\nVoter One;1 Elm St\n');
  expect([voters.map(({ postal }) => postal), rows.repeated]).toEqual([[['1 Elm St'], ['2 Oak St']], 1]);
});

const born = (dates, options?) =>
  read(['Name;Date of birth', ...dates.map((date, row) => `Voter ${row};${date}`)].join('\n'), options);
const datesOf = ({ voters }) => voters.map(({ birthDate }) => birthDate);

test.each([
  ...['1990-02-01', '1990/2/1', '19900201', '1990-02-01T00:00:00', '1.2.1990', '01.02.90', '1-Feb-90', '32905'],
  ...['1 February 1990', 'Feb 1st, 1990', '1. Februar 1990', '1er février 1990', '1 de febrero de 1990'],
])('%s is the first of February', async (date) => {
  expect(datesOf(await born([date]))).toEqual(['1990-02-01']);
});

test('the order of day and month comes from the column or the official, and is never guessed', async () => {
  expect(datesOf(await born(['01/02/1990', '25/03/1991']))).toEqual(['1990-02-01', '1991-03-25']);
  expect(datesOf(await born(['01/02/1990', '03/25/1991']))).toEqual(['1990-01-02', '1991-03-25']);
  expect(datesOf(await born(['01/02/1990'], { dates: 'month-first' }))).toEqual(['1990-01-02']);
  const mixed = await born(['01/02/1990', '25/03/1991', '03/25/1991']);
  expect(datesOf(mixed)).toEqual([undefined, '1991-03-25', '1991-03-25']);
  expect(mixed.notes).toContainEqual(saying('Say which comes first', { row: 2 }));
});

test.each(['31.02.1990', '2990-01-01', '1990', '99999', 'jui 1 1990', 'unknown'])(
  '%s is no date of birth',
  async (date) => {
    const reading = await born([date]);
    expect(datesOf(reading)).toEqual([undefined]);
    expect(reading.notes).toContainEqual(saying(`"${date}" is no date of birth`));
  },
);

test('a reading says what an official could choose instead', async () => {
  const Staff = textRows([['Members'], ['Name', 'Email'], ['Voter One', 'one@example.org']]);
  const { source } = await read(workbook({ Notes: textRows([['Remarks']]), Staff }));
  const sheets = { all: ['Notes', 'Staff'], read: 'Staff' };
  expect(source).toEqual({ headerRow: 2, examples: ['Voter One', 'one@example.org'], sheets });
});
