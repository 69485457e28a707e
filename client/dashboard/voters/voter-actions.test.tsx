// @vitest-environment happy-dom
import { QueryClientProvider } from '@tanstack/react-query';
import { cleanup, render } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { afterEach, expect, test } from 'vitest';
import { manifestFor } from '@tabella/shared/testing/parties';
import { queryClient } from '../api.ts';
import { SelectionBar } from './voter-actions.tsx';

afterEach(() => {
  cleanup();
  queryClient.clear();
});

function select(voter) {
  const manifest = manifestFor({ definition: { casting: 'link', paper: { withoutCard: 0 } } });
  const voters = [{ id: '1', name: 'Ada', email: 'ada@example.org', replaceable: true, ...voter }];
  queryClient.setQueryData(['account'], { session: { role: 'official' } });
  return render(
    <QueryClientProvider client={queryClient}>
      <SelectionBar status={{ id: 'test', manifest, languages: ['en'] }} voters={voters} onDone={() => undefined} />
    </QueryClientProvider>,
  );
}

test.each([
  [{ standing: 'not-voted' }, ['Replace the link', 'Votes on paper', 'Strike off', 'Clear']],
  [{ standing: 'voted' }, ['Replace the link', 'Clear']],
  [{ standing: 'voted', replaceable: false }, ['Clear']],
])('by link, a voter %j is offered %j', (voter, offered) => {
  expect(
    select(voter)
      .getAllByRole('button')
      .map(({ textContent }) => textContent),
  ).toEqual(offered);
});

test.each([
  ['not-voted', true],
  ['voted', false],
])('a new link for one who has %s may go to another address: %s', async (standing, mayChange) => {
  const bar = select({ standing });
  await userEvent.click(bar.getByRole('button', { name: 'Replace the link' }));
  expect(bar.getByRole('dialog').textContent).toContain('The old link stops working');
  expect(bar.queryByRole('textbox', { name: 'Email address' }) !== null).toBe(mayChange);
});
