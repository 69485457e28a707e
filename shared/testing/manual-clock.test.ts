import { expect, test } from 'vitest';
import { every, sleep } from '../clock.ts';
import { ManualClock } from './manual-clock.ts';

test('timers fire in order, each at its own time, unless they are cancelled', async () => {
  const [clock, fired] = [new ManualClock(), []];
  const note = (name) => () => fired.push([name, clock.elapsed()]);
  const stop = every(clock, 40, note('tick'));
  clock.after(10, note('cancelled'))();
  void sleep(clock, 20)
    .then(() => sleep(clock, 30))
    .then(note('slept'));
  await clock.advance(100);
  stop();
  await clock.advance(100);
  expect(fired).toEqual([
    ['tick', 40],
    ['slept', 50],
    ['tick', 80],
  ]);
});

test('a step moves the date and no timer', () => {
  const clock = new ManualClock(5000);
  clock.after(1, () => expect.unreachable());
  clock.step(7000);
  expect([clock.now(), clock.elapsed(), clock.pendingTimers]).toEqual([12_000, 0, 1]);
});

test('waiting for a promise lets only the time pass that it needs, up to a limit', async () => {
  const clock = new ManualClock();
  every(clock, 7, () => undefined);
  await clock.until(sleep(clock, 50));
  expect(clock.elapsed()).toBe(50);
  await expect(clock.until(sleep(clock, 50), 49)).rejects.toThrow('Still waiting');
});
