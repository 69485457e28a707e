import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { stepOf } from './one-time-codes.ts';

/** As RFC 4226 computes it. "A" stands for five zero bits. */
function codeAt(step) {
  const counter = Buffer.alloc(8);
  counter.writeUInt32BE(step, 4);
  const mac = createHmac('sha1', Buffer.alloc(20)).update(counter).digest();
  return String((mac.readUInt32BE(mac[19] & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

test('a code is taken in its own half minute and its two neighbours, and names its own', () => {
  const step = 60_000_000;
  const read = (typed) => stepOf('A'.repeat(32), typed, step * 30_000 + 29_999);
  expect([-2, -1, 0, 1, 2].map((away) => read(codeAt(step + away)))).toEqual([
    undefined,
    step - 1,
    step,
    step + 1,
    undefined,
  ]);
  expect(read(codeAt(step).replace(/.../, '$& '))).toBe(step);
  expect(['', '12345', '１２３４５６', `${codeAt(step)}0`].map(read)).toEqual(Array(4).fill(undefined));
});
