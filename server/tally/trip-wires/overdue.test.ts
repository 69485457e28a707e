import { expect, it } from 'vitest';
import { PlayedOnions } from '@tabella/shared/testing/played-onions';
import { isOverdue } from './overdue.ts';

const MINUTE = 60_000;
const [short, long] = [10, 100_000].map((tripWires) => new PlayedOnions({ definition: { tripWires } }).state);
const overdue = (state, idle, away = 0) => isOverdue(state, { idleMs: idle * MINUTE, awayMs: away * MINUTE });

it('a party gets minutes when it is away, and otherwise as long as its work can take', () => {
  expect([9, 10].map((away) => overdue(long, away, away))).toEqual([false, true]);
  expect([59, 60].map((idle) => overdue(short, idle))).toEqual([false, true]);
  expect([120, 60 * 24 * 7].map((idle) => overdue(long, idle))).toEqual([false, true]);
});
