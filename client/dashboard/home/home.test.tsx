// @vitest-environment happy-dom
import { QueryClientProvider } from '@tanstack/react-query';
import { act, cleanup, render, waitFor } from '@testing-library/react';
import { MemoryRouter } from 'react-router';
import { afterEach, expect, test, vi } from 'vitest';
import { TIMES } from '@tabella/shared/testing/parties';
import { queryClient } from '../api.ts';
import { Home } from './home.tsx';

const election = (id, closesAt) => ({
  id,
  title: { en: id },
  phase: 'ready',
  cards: { live: 3 },
  ballots: 0,
  closesAt,
});
const [sooner, later] = [election('sooner', TIMES.opens), election('later', TIMES.closes)];

afterEach(() => {
  cleanup();
  queryClient.clear();
  vi.unstubAllGlobals();
});

function show(elections) {
  vi.stubGlobal('fetch', () => new Promise(() => undefined));
  queryClient.setQueryData(['account'], { session: { name: 'Observer One', role: 'observer', csrfToken: '' } });
  const page = render(
    <QueryClientProvider client={queryClient}>
      <MemoryRouter>
        <Home />
      </MemoryRouter>
    </QueryClientProvider>,
  );
  act(() => void queryClient.setQueryData(['elections'], { elections }));
  return page;
}

test('the focus stays on its election when another comes in above it', async () => {
  const page = show([later]);
  (await page.findByRole('link', { name: 'later' })).focus();
  act(() => void queryClient.setQueryData(['elections'], { elections: [later, sooner] }));
  await page.findByRole('link', { name: 'sooner' });
  expect(document.activeElement.textContent).toBe('later');
});

test('the list of an earlier visit is not shown again', async () => {
  const page = show([later]);
  await page.findByRole('link', { name: 'later' });
  await queryClient.cancelQueries();
  page.unmount();
  await waitFor(() => expect(queryClient.getQueryData(['elections'])).toBeUndefined());
});
