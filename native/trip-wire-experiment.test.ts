import { expect, it } from 'vitest';
import { runExperiment } from '@tabella/shared/tally/trip-wires/onion/testing/experiment';
import { backend } from './backend.ts';

it('a guardian that swaps votes escapes as often as Theorem 1 says, and an honest one always passes', async () => {
  const trials = backend.name === 'native' ? 400 : 60;
  const setting = { backend, kem: 'ml-kem-1024', ballots: 5, tripWires: 3, trials };
  const findings = await runExperiment({ ...setting, changes: [0, 1, 2, 3, 6] });
  expect(findings.map(({ theory }) => Math.round(56 * theory))).toEqual([56, 35, 20, 10, 0]);
  expect([findings[0].escapes, findings[4].escapes]).toEqual([trials, 0]);
  for (const { deviation } of findings) expect(Math.abs(deviation)).toBeLessThan(3);
});
