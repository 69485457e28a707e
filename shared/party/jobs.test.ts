import { expect, test } from 'vitest';
import { ManualClock, settle } from '../testing/manual-clock.ts';
import { Jobs } from './jobs.ts';

test('a job is not under way twice, and rests after a failure, whatever the date does', async () => {
  const clock = new ManualClock();
  const ends = [];
  const jobs = new Jobs(clock, (_name, failure) => ends.push(failure?.repeated ?? 'done'));
  const fail = () => Promise.reject(new Error('no'));
  for (const [wait, job] of [
    [0, fail],
    [0, fail],
    [1000, fail],
    [1000, async () => undefined],
  ]) {
    await clock.advance(wait);
    clock.step(-7_200_000);
    jobs.start('job', job);
    jobs.start('job', job);
    await settle();
  }
  expect(ends).toEqual([false, true, 'done']);
  expect(jobs.failureOf('job')).toBeUndefined();
});
