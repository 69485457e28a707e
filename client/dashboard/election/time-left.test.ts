import { expect, test } from 'vitest';
import { millisecondsLeft, withReading } from './time-left.ts';

const leftAfter = (seen, now) =>
  millisecondsLeft(seen.map(([at, share]) => ({ at, share })).reduce(withReading, []), now);

test.each([
  [
    'nothing has moved',
    [
      [0, 0.25],
      [50, 0.25],
    ],
    50,
    undefined,
  ],
  [
    'one step',
    [
      [0, 0.25],
      [90, 0.25],
      [100, 0.5],
      [130, 0.5],
    ],
    130,
    170,
  ],
  [
    'a page opened just before a step',
    [
      [99, 0.25],
      [100, 0.5],
      [200, 0.75],
    ],
    200,
    100,
  ],
  [
    'a count that has stalled',
    [
      [0, 0.25],
      [100, 0.5],
    ],
    900,
    undefined,
  ],
  [
    'a mix that was cut',
    [
      [0, 0.25],
      [10, 0.5],
      [500, 0.25],
      [600, 0.5],
    ],
    600,
    200,
  ],
])('time left after %s', (_, seen, now, left) => {
  expect(leftAfter(seen, now)).toBe(left);
});
