import { afterEach, expect, test, vi } from 'vitest';
import { toHex } from '@tabella/shared/crypto/bytes';
import { range } from '@tabella/shared/lists';
import { collectEntropy } from './entropy.ts';

afterEach(() => vi.restoreAllMocks());

/** Only a browser can make trusted events, so the listeners are called directly. */
function collector() {
  const [listeners, seeds] = [new Map(), []];
  const page = { addEventListener: (type, listener, { signal }) => listeners.set(type, { listener, signal }) };
  collectEntropy(page, (seed) => seeds.push(toHex(seed)));
  const fire = (type, fields = {}) => {
    const { listener, signal } = listeners.get(type);
    if (!signal.aborted) listener({ type, isTrusted: true, ...fields });
  };
  return { seeds, fire };
}

const unsteady = (step) => ({ timeStamp: step * step });

test('the pool is handed over once, at an estimate of 128 bits', () => {
  const { seeds, fire } = collector();
  for (const step of range(127, 1)) fire('pointermove', unsteady(step));
  expect(seeds).toHaveLength(0);
  for (const step of range(500, 128)) fire('pointermove', unsteady(step));
  fire('submit');
  expect(seeds).toHaveLength(1);
});

test.each([
  ["a script's events", (step) => ({ ...unsteady(step), isTrusted: false })],
  ['a held key', (step) => ({ ...unsteady(step), repeat: true })],
  ['a steady beat', (step) => ({ timeStamp: 16 * step })],
])('%s: no entropy', (_name, fieldsAt) => {
  const { seeds, fire } = collector();
  for (const step of range(1000, 1)) fire('keydown', fieldsAt(step));
  expect(seeds).toHaveLength(0);
});

test('a form takes what there is: times and places, and not which key was pressed', () => {
  vi.spyOn(Date, 'now').mockReturnValue(0);
  vi.spyOn(performance, 'now').mockReturnValue(0);
  const seedAfter = (type, fields) => {
    const { seeds, fire } = collector();
    fire(type, { timeStamp: 1, ...fields });
    fire('submit');
    return seeds[0];
  };
  const different = [
    seedAfter('keydown', { key: 'A' }),
    seedAfter('keydown', { timeStamp: 1.1 }),
    seedAfter('pointerdown', { clientX: 1 }),
    seedAfter('pointerdown', { clientX: 2 }),
    seedAfter('touchmove', { touches: [{ screenY: 1 }] }),
    seedAfter('touchmove', { touches: [{ screenY: 2 }] }),
  ];
  expect(new Set(different).size).toBe(6);
  expect(seedAfter('keydown', { key: 'B' })).toBe(different[0]);
});
