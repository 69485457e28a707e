import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { ROLL_LIMITS } from '@tabella/shared/election/roll';
import { range } from '@tabella/shared/lists';
import { isRefusal } from '@tabella/shared/refusal';
import { read, refusalOf, saying } from './testing/rolls.ts';

const sample = (name) => read(readFileSync(new URL(`testing/${name}`, import.meta.url)));
const each = (reading, field) => reading.voters.map((voter) => voter[field]);
const [A, B] = ['one@example.org', 'two@example.org'];
const ROLL = `id,name,email,group\n0017,Zoë Müller,${A},Law\n0018,José Two,${B},Médecine\n`;
const VOTERS = [
  { id: '0017', name: 'Zoë Müller', email: A, group: 'Law' },
  { id: '0018', name: 'José Two', email: B, group: 'Médecine' },
];

test.each([
  ['byte-order-mark.csv', { id: ['1', '2'] }],
  ['other-headings.csv', { id: ['0017', '0018'], name: ['Voter One', 'Voter Two'], group: ['Law', 'Medicine'] }],
  ['no-name.csv', { name: ['', 'Voter Two'] }],
  ['comma-in-name.csv', { name: ['One, Voter', 'Two, Voter "Junior"'] }],
  ['addresses-only.txt', { email: [A, B, 'three@example.org'] }],
  ['shared-address.csv', { email: ['family@example.org', 'family@example.org', ''] }, [], ['share', 'letter']],
  ['repeated-voter.csv', { id: ['1', '2'] }, ['Rows 2 and 4']],
  ['weight-column.csv', { weight: ['3', '35'] }, ['"weight" is taken for the voters’ weights, which add up to 38']],
])('%s', async (name, fields, problems = [], notes = []) => {
  const reading = await sample(name);
  for (const [field, values] of Object.entries(fields)) expect(each(reading, field)).toEqual(values);
  expect(reading).toMatchObject({
    problems: problems.map((words) => saying(words)),
  });
  const onRows = reading.notes.filter(({ message }) => !message.startsWith('Column'));
  expect(onRows).toEqual(notes.map((words) => saying(words)));
});

describe('the same voters come from', () => {
  const withHeader = (header) => ROLL.replace(/.*/, header);
  test.each([
    ...[';', '\t', '|', ', ', ' ; '].map((separator) => [
      `the separator "${separator}"`,
      ROLL.replaceAll(',', separator),
    ]),
    ...['\r\n', '\r', ',,\n', '\n,,,\n'].map((end) => [
      `the line end ${JSON.stringify(end)}`,
      ROLL.replaceAll('\n', end),
    ]),
    ...['utf-8', 'utf-16le', 'utf-16be'].map((name) => [name, iconv.encode(ROLL, name, { addBOM: true })]),
    ['windows-1252', iconv.encode(ROLL, 'windows-1252')],
    ['decomposed accents', ROLL.normalize('NFD')],
    ['invisible characters', ROLL.replace('Zoë ', '\u200bZoë\u00a0\0').replace(A, `\u202a${A}\u202c`)],
    ['quoted cells with spaces', ROLL.replace(/[^,\n]+/g, ' "$&" ')],
    ['a line break in a name', ROLL.replace('Zoë Müller', '"Zoë\nMüller"')],
    ['a declared separator', `sep=;\n${ROLL.replaceAll(',', ';')}`],
    ['titles', `Members; all of them\nName,Export 7\n\n${ROLL}`],
    ['a code fence', `\`\`\`csv\n${ROLL}\`\`\``],
    ['two exports joined', ROLL.replace('\n0018', '\nid,name,email,group\n0018')],
    ['protected zeros', ROLL.replace('0017', '="0017"').replace('0018', "'0018")],
    ['German', withHeader('Mitglieds-Nr.,Name,E-Mail-Adresse,Fakultät')],
    ['French', withHeader("N° d'adhérent,Nom complet,Courriel,Collège")],
    ['Italian', withHeader('Matricola,Nominativo,Indirizzo e-mail,Facoltà')],
    ['Spanish', withHeader('Número de socio,Nombre y apellidos,Correo electrónico,Facultad')],
    ['programmers', withHeader('voter_id,fullName,EMAIL (required),group')],
    ['an unknown heading over addresses', withHeader('id,name,Kontakt,group')],
  ])('%s', async (_, content) => {
    expect(await read(content)).toMatchObject({ voters: VOTERS, problems: [] });
  });
});

test.each(['Anaïs', 'Inés Ibáñez', 'Calì', 'Pål Sæther', 'Lebœuf', 'D’Arc'])(
  '%s is read from Windows-1252, with a note that names the encoding',
  async (name) => {
    const reading = await read(iconv.encode(`name;email\n${name};${A}`, 'windows-1252'));
    expect(reading).toMatchObject({ voters: [{ name }], problems: [], notes: [saying('windows-1252')] });
  },
);

test.each([
  ['macintosh', 'Zoë Müller'],
  ['cp850', 'Jürgen Schön'],
  ['windows-1250', 'Łucja Dvořák'],
  ['windows-1251', 'Иван Пример'],
  ['windows-1254', 'Ayşe Yılmaz'],
])('a file in %s is a problem until its encoding is chosen', async (encoding, name) => {
  const bytes = iconv.encode(`name;email\n${name};${A}`, encoding);
  expect((await read(bytes)).problems).toContainEqual(saying('choose another encoding', { row: 0 }));
  expect(await read(bytes, { encoding })).toMatchObject({ voters: [{ name }], problems: [] });
});

test.each([
  ['Name,Vorname', 'One,Voter'],
  ['Nom,Prénom', 'One,Voter'],
  ['Cognome,Nome', 'One,Voter'],
  ['Nombre,Primer apellido,Segundo apellido', 'Voter,One,'],
  ['Name,First name', 'Voter One,Voter'],
  ['Member,First name,Last name', 'Voter One,V,O'],
])('the headings %s give one name', async (header, cells) => {
  expect(each(await read(`${header},Email\n${cells},${A}`), 'name')).toEqual(['Voter One']);
});

test.each([
  [`Voter One <${A}>\nmailto:two@EXAMPLE.org`, ['Voter One', '']],
  [`One, Voter <${A}>; Two, Voter <${B}>;`, ['One, Voter', 'Two, Voter']],
  [`To: "One, Voter" <${A}>, ${B} (Voter Two)`, ['One, Voter', 'Voter Two']],
  [`${A}, ${B}`, ['', '']],
  [`${A} ${B}`, ['', '']],
  [`Our members\nE-mail\n${A}\n${B}`, ['', '']],
  [`Voter One ${A}\nVoter Two ${B}`, ['Voter One', 'Voter Two']],
  [`Voter One\t${A}\nVoter Two\t${B}`, ['Voter One', 'Voter Two']],
  [`Voter,One,${A}\nVoter,Two,${B}`, ['Voter One', 'Voter Two']],
  [`${A};Voter One\n${B};Voter Two`, ['Voter One', 'Voter Two']],
])('pasted text %j', async (text, names) => {
  const reading = await read(text);
  expect([each(reading, 'name'), each(reading, 'email'), reading.problems]).toEqual([names, [A, B], []]);
});

test('a derived id depends on the person, not on the position or the case', async () => {
  const [one, other] = [await read(`${A}\n${B}`), await read(`email\n${B}\n${A.toUpperCase()}`)];
  expect(each(other, 'id')).toEqual(each(one, 'id').toReversed());
});

test.each([
  ['0017,Another Voter,,Law', 2, 'different names'],
  [`19,"Müller, Zoë",${A},Law`, 3, 'may be one person'],
  ['19,Voter Three,three@example,Law', 3, 'is no email address'],
  ['19,Voter Three,voter three@example.org,Law', 3, 'is no email address'],
  ['19,Voter Three,3@example.org; c@example.org,Law', 3, 'several addresses'],
  ['19,Three, Voter,three@example.org,Law', 3, 'more cells'],
  ['19,Voter Three,,law', 3, 'only in spelling'],
  ['19,Voter Three,,', 3, 'no group'],
  [',Voter Three,,Law', 3, 'no id'],
  ['1.23E+11,Voter Three,,Law', 3, 'rounded'],
  ['19,MÃ¼ller,,Law', 3, 'garbled'],
  ['19,Voter Three,#N/A,Law', 3, 'spreadsheet error'],
  ['19,"Voter Three,,Law\n20,Voter Four",,Law', 3, 'stray quotation mark'],
  [`19,${'x'.repeat(255)},,Law`, 2, 'longer than 254'],
  ['Total,2,,', 2, 'like a total'],
  ['Exported on Monday,,,', 2, 'no name or address'],
  ['email,name,id,group', 2, 'another header'],
])('the row %j leaves %d voters and a problem', async (row, count, words) => {
  const { voters, problems } = await read(ROLL + row);
  expect(voters).toHaveLength(count);
  expect(problems).toContainEqual(saying(words, { row: 4 }));
});

test.each([
  [`${A}\nVoter One <${A.toUpperCase()}>`, 1, 'Rows 1 and 2'],
  [`one.example.org\n${B}`, 1, 'no email address'],
  [`Jméno,Adresa\nVoter One,${A}`, 1, 'taken for the header'],
  [`9,Voter Nine,nine@example.org,Law\n${ROLL}`, 2, 'above the header'],
  [`name,email,Status\nVoter One,${A},resigned`, 1, 'unless you leave them out'],
  [`name,email,Vollmacht\nVoter One,${A},Voter Two`, 1, 'keeps their own ballot'],
  [`name,email,email\nVoter One,${A},${B}`, 1, 'comes from column'],
  [`Voter One,${A},Law`, 1, 'Column C is not used'],
  ['Voter One\nVoter Two', 2, 'No header'],
])('%j leaves %d voters and a problem', async (text, count, words) => {
  expect(await read(text)).toMatchObject({ rows: { voters: count }, problems: [saying(words)] });
});

test('two addresses on every line may be alternatives, so each line is a problem', async () => {
  expect(await read(`${A},a@example.org\n${B},b@example.org`)).toMatchObject({
    rows: { voters: 4 },
    problems: [1, 2].map((row) => saying('alternatives', { row })),
  });
});

test('an unused column is named, and an official can give it a use', async () => {
  const text = `name,email,Boat\nVoter One,${A},Red`;
  expect((await read(text)).notes).toEqual([saying('"Boat" is not used')]);
  expect(each(await read(text, { columns: ['name', 'email', 'group'] }), 'group')).toEqual(['Red']);
  expect(await refusalOf(text, { columns: ['name'] })).toEqual(saying('3 columns'));
  expect(await refusalOf(text, { columns: ['id', 'id', 'name'] })).toEqual(saying('Only one'));
  expect(await read(`a,b\nVoter One,${A}`, { headerRow: 1 })).toMatchObject({ rows: { voters: 1 }, problems: [] });
});

test('a fault on every row is counted, and does not bury another', async () => {
  const { problems, rows } = await read(`${ROLL}${`0018,José Two,${B},Law\n`.repeat(3000)}19,Voter,x,Law`);
  expect(rows).toEqual({
    total: 3004,
    voters: 3,
    headings: 1,
    empty: 0,
    repeated: 3000,
    rejected: 0,
    excluded: 0,
    summed: 0,
  });
  expect(problems.slice(1000)).toEqual([saying('last of 3,000'), saying('no email address', { row: 3004 })]);
});

test.each([
  ['empty', ' \n,,\n'],
  ['no voters', 'name,email\n'],
  ['Row 4 has a quotation mark', `${ROLL}19,"Voter\n20,Voter\n`],
  ['PDF', '%PDF-1.7'],
  ['a password', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['UTF-16 without a byte order mark', iconv.encode(ROLL, 'utf-16be')],
  ['UTF-32', iconv.encode(ROLL, 'utf-32le', { addBOM: true })],
  ['web page', '<html><table>'],
  ['not text', Uint8Array.from(range(256))],
  ['64 MiB', new Uint8Array(ROLL_LIMITS.bytes + 1)],
  ['1,048,576 lines', '\n'.repeat(1_100_000)],
  ['256 columns', `${ROLL}${'x,'.repeat(300)}`],
  ['100,000 characters', `${ROLL}${'x'.repeat(200_000)}`],
])('a refusal says: %s', async (words, content) => {
  expect(await refusalOf(content)).toEqual(saying(words, { refused: expect.any(String) }));
});

test('any jumble is refused, or read with every row accounted for', async () => {
  const pieces = fc.constantFrom(...',,;\t\n\n\r"<>() \0é7', A, B, 'name', 'email', 'id', 'group', 'Voter One');
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: pieces, maxLength: 40, size: 'max' }), async (text) => {
      if (!isRefusal(await refusalOf(text))) await read(text);
    }),
    { numRuns: 300 },
  );
});
