// @vitest-environment happy-dom
import { within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { contestOf, people } from '@tabella/shared/contests/testing/contests';
import { showBallot } from '../testing/ballot.tsx';

test('each candidate gets one grade by its name, or stays blank', async () => {
  const grades = people(['good', 'fair', 'poor']);
  const ballot = showBallot(contestOf('majority-judgment', { grades, candidates: people('abc') }));
  const give = (candidate, name) =>
    ballot.user.click(within(ballot.getByRole('group', { name: candidate })).getByRole('radio', { name }));
  await give('A', 'GOOD');
  await give('A', 'POOR');
  await give('C', 'GOOD');
  expect(ballot.choice()).toEqual({ kind: 'majority-judgment', grades: ['poor', null, 'good'] });
  expect(ballot.status()).toEqual(['2 of 3 rated']);
  expect(await ballot.review()).toEqual(['APOOR', 'BBlank', 'CGOOD']);
});
