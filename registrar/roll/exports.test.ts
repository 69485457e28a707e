/** Rolls as other programs and secretaries write them. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { range } from '@tabella/shared/lists';
import { hasPublicData, publicDataPath } from '@tabella/shared/testing/public-data';
import { read, saying } from './testing/rolls.ts';

const [A, B] = ['one@example.org', 'two@example.org'];
const each = (reading, field) => reading.voters.map((voter) => voter[field]);

async function expectReading(content, fields, problems) {
  const reading = await read(content);
  for (const [field, values] of Object.entries(fields)) expect(each(reading, field)).toEqual(values);
  expect(reading.problems).toEqual(problems.map((words) => saying(words)));
}

test.each([
  [`${A},2\n${B},2`, { weight: ['2', '2'] }, ['B is taken for the voters’ weights']],
  [`${A},vone,40\n${B},vtwo,7`, { id: ['vone', 'vtwo'], weight: ['40', '7'] }, ['ids', 'weights']],
  [`Voter One,${A},1017\nVoter Two,${B},2040`, { id: ['1017', '2040'] }, ['That is a guess']],
  [`google,vone,${A},Voter One\ngoogle,vtwo,${B},Voter Two`, { name: ['Voter One', 'Voter Two'] }, ['"vone"']],
  ['#,Name\n1,Voter One', { id: ['1'] }, ['That is a guess']],
  ['Id;Name\n17,00;Voter One\n18,00;Voter Two', { id: ['17', '18'] }, []],
  ['Id,Name\n1.0,Voter One\n1.1,Voter Two', { id: ['1.0', '1.1'] }, []],
  ['Id,Name,Group,Weight,Status\n,Voter One,,,', { group: [''], weight: [undefined] }, []],
  ['Name,Kind,State of dues\nVoter One,Member,Active', { name: ['Voter One'] }, []],
  ['Id\n12-3-45', { id: ['12-3-45'] }, []],
  ['Name,Team\nVoter One,Red', { group: [''] }, []],
  [
    'Name,Address 1 - Street,Address 2 - Street\nVoter One,1 Elm St ::: 3 Ash St,2 Oak St',
    { postal: [['1 Elm St']] },
    [],
  ],
])('%j', expectReading);

test.each([
  'Honorary members;',
  'Ehrenmitglieder;',
  'Total members: 2;',
  'Total members;2',
  'Stand 30.12.2026;',
  'Page 1 of 2;',
  'Prepared by: the secretary;',
])('the line %j is no voter, but a name alone is one', (line) =>
  expectReading(`Name;Email\nVoter One;${A}\n${line}\nPage Summers;`, { name: ['Voter One', 'Page Summers'] }, [
    'Row 3 is left out',
  ]),
);

test.each([
  ['the same postal address', `${A};1 Elm St;`, `${B};1 Elm St.;`, true],
  ['the same date of birth', `${A};1 Elm St;1970-01-01`, `${B};2 Oak St;1970-01-01`, true],
  ['nothing to tell them apart', `${A};;`, ';;', true],
  ['different dates of birth', ';1 Elm St;1970-01-01', ';1 Elm St;1999-01-01', false],
  ['different email addresses', `${A};;`, `${B};;`, false],
])('namesakes with %s', async (_, first, second, isProblem) => {
  const reading = await read(`Id;Name;Email;Street;Born\n1;Voter One;${first}\n2;ONE, Voter;${second}`);
  expect(reading).toMatchObject({ rows: { voters: 2 }, problems: isProblem ? [saying('Rows 2 and 3')] : [] });
});

test('the first rows, the last and every odd one are shown', async () => {
  const lines = range(100, 2).map((row) => `Voter ${row},voter${row}@example.org`);
  const odd = lines.with(38, 'Voter 40,no address').with(58, lines[18]).with(78, 'Junior members,');
  const { shown, voters } = await read(['Name,Email', ...odd].join('\n'));
  expect(shown.map(({ row }) => row)).toEqual([2, 3, 4, 5, 6, 20, 40, 60, 80, 97, 98, 99, 100, 101]);
  expect(shown.slice(7, 9)).toMatchObject([
    { outcome: 'repeated', problem: true, gap: true },
    { outcome: 'rejected', text: 'Junior members' },
  ]);
  expect(voters[shown.at(-1).voter].name).toBe('Voter 101');
});

describe.skipIf(!hasPublicData)('the public test data', () => {
  const [ADA, BO, CY] = ['Ada Alder', 'Bo Birch', 'Cy Cedar'];
  const [NONE, TOWN] = [undefined, 'Town MA 02108'];
  test.each([
    ['login-and-weight.txt', { weight: ['3', '1', '12'] }, ['ids', 'weights']],
    ['address-and-weight.txt', { weight: ['1', '1', '2'] }, ['weights']],
    ['helios-voters.csv', { name: [ADA, BO, CY] }, ['ids']],
    [
      'owners.csv',
      {
        name: [ADA, BO, CY, 'Di Dogwood'],
        weight: ['0.4167', '0.6250', '0.4167', '0.4167'],
        proxy: [NONE, NONE, expect.any(String), NONE],
      },
      ['weights', 'proxies', '"No" for "Di Dogwood"'],
    ],
    ['inactive-member.csv', { name: [ADA, BO] }, [`"0" for "${BO}"`]],
    [
      'google-postal.csv',
      {
        postal: [
          ['1 Elm St', TOWN],
          ['2 Oak St', TOWN],
        ],
      },
      [],
    ],
    ['google-two-addresses.csv', { email: ['ada@example.org', 'bo@example.org'] }, ['several addresses']],
    ['outlook.csv', { name: [ADA, BO] }, []],
    ['mailchimp.csv', { group: ['', ''] }, []],
    ['serial-dates.csv', { id: ['1017', '1018'], birthDate: ['1980-05-17', '1991-02-03'] }, []],
    ['old-excel.xls', { name: [ADA, BO, 'Cé Cedar'] }, ['In an XLS file', '"Lapsed"']],
    ['footer-rows.csv', { name: [ADA, BO, CY] }, ['Row 4', 'Row 6', 'Row 7']],
    ['same-person.csv', { name: [BO, ADA, BO] }, ['ids', 'Rows 2 and 4']],
  ])('%s', (name, fields, problems) => expectReading(readFileSync(publicDataPath('misread', name)), fields, problems));
});
