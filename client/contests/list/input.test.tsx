// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { contestOf, party } from '@tabella/shared/contests/testing/contests';
import { showBallot } from '../testing/ballot.tsx';

const lists = [party('oak', 'abcd'), party('elm', 'ef')];
const show = (rules) => showBallot(contestOf('list', { method: 'dhondt', seats: 3, lists, ...rules }));

test('candidates of several lists can be mixed, and the review says who gets the unused votes', async () => {
  const ballot = show();
  await ballot.tick('A', 'E');
  await ballot.press('radio', 'OAK');
  expect(ballot.choice()).toEqual({ kind: 'list', list: 'oak', candidates: ['a', 'e'] });
  expect(await ballot.review()).toEqual(['ListOAK', 'A', 'E ELM', 'One unused vote goes to this list.']);
});

test('a candidate can get several votes, but none beyond the seats', async () => {
  const ballot = show({ cumulation: 2 });
  const give = (name, votes) => ballot.user.selectOptions(ballot.getByRole('combobox', { name }), votes);
  await ballot.tick('A', 'B');
  await give('Votes for A', '2');
  await give('Votes for B', '2');
  expect(ballot.alert()).toContain('no more than 3');
  expect(ballot.status()).toEqual(['3 of 3 votes given, 0 left']);
  await ballot.tick('B');
  expect(await ballot.review()).toEqual(['ListNo list', 'A OAK2 votes', 'One unused vote goes to nobody.']);
});

test('taking a whole list replaces the ballot with its first candidates, and can be undone', async () => {
  const ballot = show();
  await ballot.tick('F');
  await ballot.press('button', /^Take this whole list\s*: OAK/);
  expect(ballot.choice()).toMatchObject({ list: 'oak', candidates: ['a', 'b', 'c'] });
  expect(ballot.status()).toContain('Your ballot now has this list and its first 3 candidates, and no others.');
  await ballot.press('button', 'Undo');
  expect(ballot.choice()).toMatchObject({ list: null, candidates: ['f'] });
});

test('a voter who took a whole list can go on from there', async () => {
  const ballot = show();
  await ballot.press('button', /^Take this whole list\s*: ELM/);
  await ballot.press('button', 'Continue with this list');
  expect(ballot.getByRole('heading', { level: 1 }).textContent).toBe('Review your choices');
  expect(ballot.choice()).toMatchObject({ list: 'elm', candidates: ['e', 'f'] });
});

test('without panachage, another list takes the candidates off, and Undo lasts past several lists', async () => {
  const ballot = show({ panachage: false });
  expect(ballot.queryAllByRole('checkbox')).toEqual([]);
  await ballot.press('radio', 'OAK');
  await ballot.tick('D');
  expect(ballot.queryByRole('checkbox', { name: 'E' })).toBeNull();
  await ballot.press('radio', 'ELM');
  expect(ballot.choice()).toMatchObject({ list: 'elm', candidates: [] });
  expect(ballot.status()).toContain('The candidates of your earlier list were taken off your ballot.');
  await ballot.press('radio', 'No list');
  await ballot.press('button', 'Undo');
  expect(ballot.choice()).toMatchObject({ list: 'oak', candidates: ['d'] });
});

test('long lists begin folded, and a search opens those with a match', async () => {
  const ballot = show({ lists: [party('oak', 'abcdefghijklm'), party('elm', 'nopqrstuvwxyz')] });
  const folds = () => [...ballot.container.querySelectorAll('details')].map(({ open }) => open);
  expect(folds()).toEqual([false, false]);
  await ballot.user.type(ballot.getByRole('searchbox'), 'z');
  expect(folds()).toEqual([true]);
  await ballot.user.click(ballot.getByRole('checkbox'));
  await ballot.user.clear(ballot.getByRole('searchbox'));
  expect(folds()).toEqual([false, true]);
  expect(ballot.choice().candidates).toEqual(['z']);
});
