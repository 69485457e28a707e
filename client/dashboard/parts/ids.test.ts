import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Id } from '@tabella/shared/schema';
import { idFrom, newNonce } from './ids.ts';

test('any title gives a valid id', () => {
  fc.assert(
    fc.property(
      fc.oneof(fc.string({ unit: 'binary' }), fc.lorem()),
      (title) => Id.safeParse(idFrom(title, newNonce())).success,
    ),
  );
});

test('an id starts with the title, where that has Latin letters', () => {
  expect(idFrom('Élection générale 2027', 'abc123')).toBe('election-generale-abc123');
  expect(idFrom('Εκλογές', 'abc123')).toBe('election-abc123');
});
