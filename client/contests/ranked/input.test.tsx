// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { contestOf, people } from '@tabella/shared/contests/testing/contests';
import { showBallot } from '../testing/ballot.tsx';

const show = (rules) => showBallot(contestOf('ranked', { method: 'irv', candidates: people('abc'), ...rules }));

test('candidates are ranked in the order ticked, and unticking one closes the gap', async () => {
  const ballot = show();
  await ballot.tick('C', 'A', 'B');
  expect(ballot.chosen('checkbox')).toEqual(['A Rank 2', 'B Rank 3', 'C Rank 1']);
  await ballot.tick(/^A/);
  expect(ballot.choice().ranking).toEqual(['c', 'b']);
  expect(ballot.status()).toEqual(['2 of 3 ranked, 1 left']);
  expect(await ballot.review()).toEqual(['Rank 1C', 'Rank 2B']);
});

test('a rank beyond the last is refused with the reason', async () => {
  const ballot = show({ ranks: 2 });
  await ballot.tick('B', 'C', 'A');
  expect(ballot.alert()).toContain('you can choose only 2');
  expect(ballot.choice().ranking).toEqual(['b', 'c']);
});

test('a move by keyboard is announced, keeps the focus, and stops at the end', async () => {
  const ballot = show();
  await ballot.tick('A', 'B', 'C');
  const down = ballot.getByRole('button', { name: 'Move A down' });
  down.focus();
  await ballot.user.keyboard('{Enter}');
  expect(ballot.choice().ranking).toEqual(['b', 'a', 'c']);
  await ballot.user.keyboard('{Enter}{Enter}');
  expect(ballot.choice().ranking).toEqual(['b', 'c', 'a']);
  expect(ballot.status()).toContain('A now has rank 3.');
  expect(down.getAttribute('aria-disabled')).toBe('true');
  await ballot.press('button', 'Move C up');
  expect(ballot.choice().ranking).toEqual(['c', 'b', 'a']);
});
