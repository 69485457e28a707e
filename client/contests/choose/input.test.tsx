// @vitest-environment happy-dom
import { describe, expect, test } from 'vitest';
import { contestOf, people } from '@tabella/shared/contests/testing/contests';
import { showBallot } from '../testing/ballot.tsx';

const show = (rules, kind = 'choose') => showBallot(contestOf(kind, { candidates: people('abc'), ...rules }));

test('one choice is made with radio buttons, and blank is one of them', async () => {
  const ballot = show();
  await ballot.press('radio', 'A');
  await ballot.press('radio', 'B');
  expect(ballot.choice().candidates).toEqual(['b']);
  await ballot.press('radio', 'Blank');
  expect(ballot.chosen('radio')).toEqual(['Blank']);
  expect(await ballot.review()).toEqual(['Blank']);
});

test('a choice beyond the limit is refused with the reason, until another is taken back', async () => {
  const ballot = show({ seats: 2 });
  await ballot.tick('A', 'B', 'C');
  expect(ballot.alert()).toBe('Not added: you can choose only 2. Untick another one first.');
  expect(ballot.chosen('checkbox')).toEqual(['A', 'B']);
  expect(ballot.status()).toEqual(['2 of 2 chosen, 0 left']);
  await ballot.tick('A', 'C');
  expect(ballot.alert()).toBeUndefined();
  expect(ballot.choice().candidates).toEqual(['b', 'c']);
});

test('the review says how many choices are unused', async () => {
  const ballot = show({ seats: 2, writeIns: 1 });
  await ballot.tick('C');
  expect(await ballot.review()).toEqual(['C', 'You could choose one more.']);
});

test('approval has no limit, and its review asks for no more', async () => {
  const ballot = show({}, 'approval');
  await ballot.tick('A', 'B', 'C');
  expect(ballot.status()).toEqual(['3 chosen']);
  await ballot.tick('B');
  expect(ballot.choice()).toMatchObject({ kind: 'approval', candidates: ['a', 'c'] });
  expect(await ballot.review()).toEqual(['A', 'C']);
});

test('a search hides candidates and keeps their ticks, and Enter stays on the page', async () => {
  const ballot = show({ seats: 2, candidates: people('abcdefghijklm') });
  await ballot.tick('A');
  await ballot.user.type(ballot.getByRole('searchbox'), 'm{Enter}');
  expect(ballot.status()).toContain('Showing 1 of 13. Hidden choices are kept.');
  await ballot.user.click(ballot.getByRole('checkbox'));
  expect(ballot.choice().candidates).toEqual(['a', 'm']);
});

describe('a write-in', () => {
  async function writeIn(ballot, name, text) {
    await ballot.user.click(ballot.getByRole('textbox', { name }));
    await ballot.user.paste(text);
  }

  test('uses up a choice, and is reviewed as plain text', async () => {
    const ballot = show({ seats: 2, writeIns: 1 });
    await ballot.tick('B', 'Write-in', 'C');
    expect(ballot.alert()).toContain('only 2');
    await writeIn(ballot, 'Name to write in', '<b>Someone</b> Else');
    expect(await ballot.review()).toEqual(['B', 'Write-in: <b>Someone</b> Else']);
  });

  test('that is empty is a fault only once the voter goes on, with a link to its field', async () => {
    const ballot = show({ writeIns: 1 });
    await ballot.press('radio', 'Write-in');
    const field = ballot.getByRole('textbox');
    expect(field.getAttribute('aria-invalid')).toBeNull();
    await ballot.press('button', 'Continue');
    await ballot.press('link', /^Type the name/);
    expect(document.activeElement).toBe(field);
    expect(field.getAttribute('aria-invalid')).toBe('true');
  });

  test('that is too long says so at once, and goes when a candidate is chosen instead', async () => {
    const ballot = show({ writeIns: 1 });
    await ballot.press('radio', 'Write-in');
    await writeIn(ballot, 'Name to write in', 'é'.repeat(43));
    expect(ballot.queryByRole('textbox', { description: /The name is too long/ })).not.toBeNull();
    await ballot.press('radio', 'B');
    expect(ballot.choice()).toEqual({ kind: 'choose', candidates: ['b'], writeIns: [] });
    expect(await ballot.review()).toEqual(['B']);
  });

  test('cannot repeat another in a different spelling', async () => {
    const ballot = show({ seats: 2, writeIns: 2 });
    await ballot.tick('Write-in 1', 'Write-in 2');
    await writeIn(ballot, 'Name to write in (1)', 'Ada');
    await writeIn(ballot, 'Name to write in (2)', ' ADA');
    await ballot.press('button', 'Continue');
    await ballot.press('link', 'You have written in the same name twice.');
    expect(document.activeElement).toBe(ballot.getByRole('textbox', { name: 'Name to write in (2)' }));
  });
});
