import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readReceipt } from '@tabella/shared/board/receipt';
import { inGroupsOfFour } from '@tabella/shared/election/election';
import { readTracker } from './typed-input.ts';

const tracker = '0123456789abcdef'.repeat(4);

describe('a typed tracker', () => {
  it.each([
    ['groups and capitals', inGroupsOfFour(tracker).toUpperCase()],
    ['line breaks and dashes', `\u200b${tracker.slice(0, 32)} –\r\n${tracker.slice(32)}\u00a0`],
    ['letters that look like digits', tracker.replace('0', 'O').replace('1', 'l')],
    ['a link to the board', `https://vote.example/e/club/board#tracker=${tracker}`],
  ])('may have %s', (_, typed) => expect(readTracker(typed)).toBe(tracker));

  it('is refused with the cause', () => {
    expect(readTracker(tracker.slice(1))).toEqual({ problem: 'length', found: 63 });
    expect(readTracker('')).toEqual({ problem: 'length', found: 0 });
    expect(readTracker(tracker.replace('a', 'x'))).toMatchObject({ problem: 'character' });
  });
});

describe('a saved receipt', () => {
  const receipt = {
    version: 1,
    election: 'club',
    fingerprint: tracker,
    tracker,
    index: 1,
    entry: '{}',
    checkpoint: '— a\n',
    proof: [],
  };
  const text = JSON.stringify(receipt, null, 2);

  it.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a mark and Windows line ends', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('is read from %s', (_, bytes) => expect(readReceipt(bytes)).toEqual(receipt));

  it('is not made out of anything else', () => {
    expect(readReceipt(Buffer.from(text.slice(0, -2)))).toBeUndefined();
    expect(readReceipt(Buffer.from(JSON.stringify({ ...receipt, version: 2 })))).toBeUndefined();
    fc.assert(fc.property(fc.uint8Array(), (bytes) => readReceipt(bytes) === undefined));
  });
});
