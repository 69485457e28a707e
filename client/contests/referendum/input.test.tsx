// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { contestOf } from '@tabella/shared/contests/testing/contests';
import { showBallot } from '../testing/ballot.tsx';

const question = contestOf('referendum');

test('the answers are a group that the question names and the instruction describes', () => {
  const ballot = showBallot(question);
  const group = ballot.getByRole('group', { name: 'Test', description: 'Choose one answer.' });
  expect(ballot.getAllByRole('radio').filter((radio) => group.contains(radio))).toHaveLength(3);
});

test.each([
  ['Yes', 'yes'],
  ['No', 'no'],
  ['Blank', 'blank'],
])('%s replaces an earlier answer, and is what the review shows', async (name, answer) => {
  const ballot = showBallot(question);
  await ballot.press('radio', name === 'No' ? 'Yes' : 'No');
  await ballot.press('radio', name);
  expect(ballot.chosen('radio')).toEqual([name]);
  expect(ballot.choice()).toEqual({ kind: 'referendum', answer });
  expect(await ballot.review()).toEqual([name]);
});
