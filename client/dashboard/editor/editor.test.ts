import { expect, test } from 'vitest';
import { Draft } from '@tabella/shared/drafts/draft';
import { definitionOf } from '@tabella/shared/drafts/to-definition';
import { duration } from '../parts/words.ts';
import { withFirstLanguage } from './languages.ts';
import { pastedOptions } from './pasted-options.ts';
import { problemsOf } from './problems.ts';
import { draftFrom, TEMPLATES } from './templates.ts';

const NOW = Date.parse('2027-03-20T12:00Z');
const candidates = () => pastedOptions('A\nB\nC\nD', 'en');

function filledIn(template) {
  const draft = Draft.parse(draftFrom(template, 'Europe/Zurich', NOW));
  draft.title.en = 'Vote';
  for (const contest of draft.contests) {
    contest.title.en = 'Question';
    contest.candidates = candidates();
    contest.lists = candidates().map((list) => ({ ...list, candidates: candidates() }));
  }
  return draft;
}

test.each(TEMPLATES.filter(({ contests }) => contests.length > 0))('"$name" needs only texts and names', (template) => {
  // The clocks go forward within those two weeks.
  expect(definitionOf(filledIn(template))).toMatchObject({
    faults: [],
    definition: { closesAt: '2027-04-03T16:00:00Z' },
  });
});

test.each([
  ['Ada\r\n\r\n  Ünal, Zoë  \r\n', [['Ada'], ['Ünal, Zoë']]],
  ['\n1. Ada\n2) Bo\n•\tCy\n- Di\n50 Cent\rJ. R.', [['Ada'], ['Bo'], ['Cy'], ['Di'], ['50 Cent'], ['J. R.']]],
  ['Ada\tLaw\t\t1990\n\tBo\t\n', [['Ada', 'Law, 1990'], ['Bo']]],
  ['"Bo ""B"" Li"\t"Two\nlines"\n"Ace" Cy', [['Bo "B" Li', 'Two lines'], ['"Ace" Cy']]],
])('pasting %j', (pasted, rows) => {
  expect(pastedOptions(pasted, 'en').map(({ name, description }) => [name.en, ...Object.values(description)])).toEqual(
    rows,
  );
});

test('names follow a change of the main language', () => {
  const draft = filledIn(TEMPLATES[1]);
  withFirstLanguage(draft, ['de', 'en']);
  draft.contests[0].candidates[0].name.de = 'Corrected';
  draft.title.de = draft.contests[0].title.de = 'Wahl';
  expect(definitionOf(draft).definition.contests[0].candidates[0].name).toEqual({ de: 'Corrected', en: 'Corrected' });
});

test('the checklist knows the roll, the clock and the guardians', () => {
  const draft = filledIn(TEMPLATES[1]);
  draft.contests[0].candidates[2].name = {};
  draft.units = ['law', 'arts'].map((id) => ({ id, name: {}, groups: [], contests: [] }));
  draft.settings = { quorum: 3, secondFactor: 'birth-date' };
  const roll = {
    voters: 3,
    withBirthDate: 2,
    groups: [
      { group: 'Law', voters: 2 },
      { group: 'Music', voters: 1 },
    ],
  };
  const installation = { parties: [{ id: 'guardian-1' }, { id: 'guardian-2' }] };
  const problems = problemsOf(draft, definitionOf(draft).faults, { roll, installation, now: NOW + 1e10 });
  expect(problems.map(({ page, place, message }) => `${page} | ${place}: ${message}`)).toEqual([
    'contests/contest | Contest 1, candidate 3, name: Fill this in.',
    'groups | Groups: 1 group has no style or no unit yet.',
    'times | Closing time: This time has passed. Choose a later one.',
    'security | Second factor: 1 voter has no date of birth on the roll.',
    'security | Quorum: 2 guardians cannot have a quorum of 3. Choose another.',
  ]);
});

test('durations are in their two largest units', () => {
  expect([0, 59e3, 61e3, 3_660e3, 86_400e3, 335 * 3_600e3 + 60e3].map(duration)).toEqual([
    'a moment',
    '59 seconds',
    '1 minute',
    '1 hour and 1 minute',
    '1 day',
    '13 days and 23 hours',
  ]);
});
