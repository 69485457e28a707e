import { expect, test } from 'vitest';
import { sum } from '../../count/exact.ts';
import { Ties } from '../../count/outcome.ts';
import { apportion, seatsOf } from './apportion.ts';
import { ListMethod } from './schema.ts';
import fc from 'fast-check';

function share(method, votes, seats, lots = []) {
  const lists = votes.map((count, index) => ({ list: 'abcdef'[index], votes: count }));
  const ties = new Ties(lots);
  const awards = apportion(method, lists, seats, ties);
  return { seats: lists.map(({ list }) => seatsOf(list, awards)), tied: ties.outcome([]).tied };
}

test.each([
  ['dhondt', [4, 2, 1]],
  ['hagenbach-bischoff', [4, 2, 1]],
  ['sainte-lague', [3, 2, 2]],
  ['largest-remainder', [4, 2, 1]],
])('%s shares seven seats', (method, seats) => {
  expect(share(method, [53, 24, 23], 7)).toEqual({ seats, tied: [] });
});

test.each(ListMethod.options)('%s needs a lot only when equal claims outnumber the seats left', (method) => {
  expect(share(method, [10, 10], 4)).toEqual({ seats: [2, 2], tied: [] });
  expect(share(method, [10, 10], 3)).toEqual({ seats: [1, 1], tied: ['a', 'b'] });
  expect(share(method, [10, 10], 3, [['b', 'a']])).toEqual({ seats: [1, 2], tied: [] });
  expect(share(method, [0, 0], 3)).toEqual({ seats: [0, 0], tied: [] });
});

const elections = [
  fc.array(fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 1e11 })), {
    minLength: 1,
    maxLength: 6,
  }),
  fc.integer({ min: 1, max: 41 }),
];

test("Hagenbach-Bischoff gives D'Hondt's seats and ties", () => {
  fc.assert(
    fc.property(...elections, (votes, seats) => {
      expect(share('hagenbach-bischoff', votes, seats)).toEqual(share('dhondt', votes, seats));
    }),
  );
});

test('all seats are given, never more to a smaller list, and by remainders within one of the exact share', () => {
  fc.assert(
    fc.property(fc.constantFrom(...ListMethod.options), ...elections, (method, votes, seats) => {
      const given = share(method, votes, seats, [share(method, votes, seats).tied]).seats;
      expect(sum(given)).toBe(seats);
      votes.forEach((own, one) => {
        expect(votes.some((count, other) => count < own && given[other] > given[one])).toBe(false);
        if (method === 'largest-remainder')
          expect(Math.abs(given[one] * sum(votes) - own * seats)).toBeLessThan(sum(votes));
      });
    }),
  );
});
