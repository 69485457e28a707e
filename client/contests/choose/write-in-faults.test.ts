import fc from 'fast-check';
import { expect, test } from 'vitest';
import { marksOf } from '@tabella/shared/contests/contest';
import { isRefusal } from '@tabella/shared/refusal';
import { faultIn } from '../voter-views.tsx';
import { writeInFaults } from './write-in-faults.ts';

const contest = { id: 'chair', kind: 'choose', title: { en: 'Chair' }, seats: 3, writeIns: 3, candidates: [] };

test('names the fault of each write-in', () => {
  expect(writeInFaults(['Voter One', ' \u200b', 'voter  one', 'é'.repeat(43), 'é'.repeat(42)])).toEqual([
    undefined,
    'empty',
    'twice',
    'long',
    undefined,
  ]);
});

test('the page finds a fault in exactly the write-ins that the ballot would refuse', () => {
  const text = fc.oneof(fc.constantFrom('', ' ', 'A', 'a', '\ud800', 'x'.repeat(85)), fc.string({ unit: 'binary' }));
  fc.assert(
    fc.property(fc.array(text, { maxLength: 3 }), (writeIns) => {
      const choice = { kind: 'choose', candidates: [], writeIns };
      expect(faultIn(choice) !== undefined).toBe(isRefusal(marksOf(contest, choice)));
    }),
  );
});
