// @vitest-environment happy-dom
import { within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { contestOf, people } from '@tabella/shared/contests/testing/contests';
import { showBallot } from '../testing/ballot.tsx';

const show = (kind, rules) => showBallot(contestOf(kind, { candidates: people('abc'), ...rules }));
const give = (ballot, candidate, name) =>
  ballot.user.click(within(ballot.getByRole('group', { name: candidate })).getByRole('radio', { name }));

test.each(['score', 'star'])('in %s, a score of 0 is not a blank', async (kind) => {
  const ballot = show(kind);
  await give(ballot, 'A', '0');
  await give(ballot, 'C', '5');
  expect(ballot.choice()).toEqual({ kind, scores: [0, null, 5] });
  expect(ballot.status()).toEqual(['2 of 3 rated']);
  expect(ballot.queryByRole('group', { name: 'Test', description: /run-off/ }) !== null).toBe(kind === 'star');
  expect(await ballot.review()).toEqual(['A0 points', 'BBlank', 'C5 points']);
});

test('Blank takes a score back, and shows as chosen only where it was pressed', async () => {
  const ballot = show('score');
  await give(ballot, 'B', '3');
  await give(ballot, 'B', 'Blank');
  expect(ballot.chosen('radio')).toEqual(['Blank']);
  expect(await ballot.review()).toEqual(['Blank']);
});

test('a long scale is a menu for each candidate', async () => {
  const ballot = show('score', { maxScore: 20 });
  const [first, second, third] = within(ballot.getByRole('group', { name: 'Test' })).getAllByRole('combobox');
  await ballot.user.selectOptions(first, '0');
  await ballot.user.selectOptions(second, '17');
  await ballot.user.selectOptions(third, '20');
  await ballot.user.selectOptions(third, 'Blank');
  expect(ballot.choice().scores).toEqual([0, 17, null]);
});
