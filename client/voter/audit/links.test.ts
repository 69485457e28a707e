import { expect, test } from 'vitest';
import { inGroupsOfFour } from '@tabella/shared/election/election';
import { linkTo, subjectIn } from './links.ts';

const tracker = '0123456789abcdef'.repeat(4);

test('a link gives back what it carries, even if a mail program broke its line', () => {
  for (const subject of [{ tracker }, { audit: 'AQ-_ab'.repeat(20) }]) {
    const link = linkTo('https://vote.example/vote/club/check', subject);
    expect(subjectIn(` ${link.slice(0, 60)}\r\n${link.slice(60)}\n`)).toEqual(subject);
  }
});

test('a typed tracker is forgiven its case, spaces and look-alikes, and nothing else', () => {
  expect(subjectIn(inGroupsOfFour(tracker).toUpperCase().replace('0', 'O').replace('1', 'l'))).toEqual({ tracker });
  const others = ['', '#audit=', tracker.slice(1), `${tracker}0`, `g${tracker.slice(1)}`, '#tracker=12'];
  expect(others.map(subjectIn).filter(Boolean)).toEqual([]);
});
