// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { draftingOf, KINDS } from '@tabella/shared/contests/drafting';
import { formsOf } from '../../contests/forms.ts';
import { named, showEditor } from './testing/editor.tsx';

const withOptions = ({ contests: [contest] }) =>
  Object.assign(contest, {
    title: { en: 'Chair' },
    candidates: named('Ada', 'Ben'),
    lists: [{ ...named('Oak')[0], candidates: named('Ada', 'Ben') }],
  });

test('a contest is added in the chosen kind, and shows in the list as unfinished', async () => {
  const editor = showEditor('contests');
  await editor.press('radio', /^Rank candidates/);
  await editor.press('button', 'Add the contest');
  await editor.fill('Question or office', 'Chair');
  await editor.press('link', 'Contests');
  const row = editor.getByRole('link', { name: 'Chair' }).closest('li');
  expect(row.textContent).toContain('Rank candidates · 0 candidates Unfinished');
});

test('contests can be reordered, and one is removed only after a question', async () => {
  const editor = showEditor('contests', [['referendum'], ['choose'], ['score']]);
  const kinds = () => editor.draft().contests.map(({ kind }) => kind);
  await editor.press('button', 'Move contest 3 up');
  await editor.press('button', 'Remove contest 1');
  expect(kinds()).toEqual(['referendum', 'score', 'choose']);
  await editor.press('button', 'Yes, remove it');
  await expect.poll(kinds).toEqual(['score', 'choose']);
});

test.each(KINDS)('a contest changed to %s keeps its candidates, and is complete with the usual rules', async (kind) => {
  const editor = showEditor('contests/contest', [['approval', { seats: '1' }]], withOptions);
  await editor.select('Kind of contest', formsOf({ kind }).name);
  expect(editor.contests()).toMatchObject([{ kind, title: { en: 'Chair' } }]);
  const hasCandidates = draftingOf({ kind }).optionGroups.length > 0;
  expect(editor.queryByRole('textbox', { name: /^Candidate 2/ })?.value).toBe(hasCandidates ? 'Ben' : undefined);
  expect(editor.preview().getAllByText(hasCandidates ? 'Ben' : 'Yes')).toHaveLength(1);
});

test('a referendum asks for a threshold only where its majority has one', async () => {
  const editor = showEditor('contests/question', [['referendum']]);
  expect(editor.queryByRole('textbox', { name: 'Share that must say Yes' })).toBeNull();
  await editor.fill('Question', 'Raise the fee?');
  await editor.select('Majority', 'qualified');
  await editor.select('Measured against', 'Everyone who may vote');
  await editor.fill('Share that must say Yes', '66,5 %');
  expect(editor.contests()).toMatchObject([{ majority: 'qualified', denominator: 'eligible', threshold: '66.5%' }]);
  await editor.select('Majority', 'simple');
  expect(editor.contests()).toEqual([
    { id: 'question', kind: 'referendum', title: { en: 'Raise the fee?' }, majority: 'simple' },
  ]);
});

test('instant runoff has no field for seats, and a change of kind drops the method', async () => {
  const editor = showEditor('contests/contest', [['ranked']], withOptions);
  expect(editor.queryByRole('textbox', { name: 'Seats' })).toBeNull();
  await editor.select('Counting method', 'Schulze');
  await editor.fill('Seats', '2');
  await editor.select('Kind of contest', 'Party lists');
  expect(editor.contests()).toMatchObject([{ kind: 'list', method: 'dhondt', seats: 2 }]);
});

test('the preview is the voter’s own input, in the language that is picked', async () => {
  const editor = showEditor('contests/contest', [['choose']], (draft) => {
    withOptions(draft).title.de = 'Vorsitz';
    draft.languages.push('de');
  });
  await editor.select('In', 'German');
  const preview = editor.preview();
  await editor.user.click(preview.getByRole('radio', { name: 'Ben' }));
  expect(preview.getByRole('radio', { checked: true })).toBe(preview.getByRole('radio', { name: 'Ben' }));
  expect(preview.queryByRole('group', { name: 'Vorsitz', description: /^Wählen Sie/ })).not.toBeNull();
});
