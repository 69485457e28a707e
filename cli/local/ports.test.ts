import { expect, test } from 'vitest';

test('two users of one machine never get the same port, though neither listens yet', async () => {
  const picks = [];
  for (let user = 0; user < 2; user++) {
    const { freePorts } = await import(/* @vite-ignore */ `./ports.ts?user=${user}`);
    // Drawn one by one from 12,000, about 19 of these would be the same.
    picks.push(...(await freePorts(480)));
  }
  expect(new Set(picks).size).toBe(960);
});
