/** How ballots with weights are pooled and cut. shared/board/small-lists.test.ts has those without. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ballotsByWeight } from '../../board/rare-weights.ts';
import { sum } from '../../count/exact.ts';
import { range } from '../../lists.ts';
import { manifestFor, QUESTION } from '../../testing/parties.ts';
import { cutCopies, listsOf, MAX_ROWS_PER_LIST } from './mix-lists.ts';

const units = range(5).map((place) => ({ id: `u${place}` }));

/** `weights` has those of each unit's ballots. The question is copied, since voting is with return codes. */
function listsFor(weights, definition = {}) {
  const terms = { contests: [QUESTION], units, reportByUnit: true, minimumListSize: 3, ...definition };
  const manifest = manifestFor({ weights: ['1'], definition: terms });
  const cast = weights.flatMap((own, place) => own.map((weight) => ({ style: 'all', unit: `u${place}`, weight })));
  const ballots = new Map(cast.map((ballot, index) => [`${index}`, { ...ballot, index }]));
  return listsOf({ manifest, ballots, closed: { index: 0, box: '' } });
}

const placesOf = (lists) => lists.map(({ unit, pool }) => pool?.join('+') ?? unit);
const hasRareWeight = (ballots, minimum) => ballotsByWeight(ballots).some(({ length }) => length < minimum);

test('a unit with a rare weight joins the smallest that has it too', () => {
  const weights = [
    [1, 1, 1],
    [1, 1, 1, 2],
    [2, 2, 2, 2, 2, 2],
    [2, 2, 2, 1, 1, 1, 1],
  ];
  expect(placesOf(listsFor(weights))).toEqual(['u0', 'u1+u2', 'u3']);
  expect(placesOf(listsFor(weights, { exactTotals: true }))).toEqual(['u0', 'u1', 'u2', 'u3']);
});

test('a list is small exactly if it has a rare weight, and is then all that its contest has', () => {
  const someUnits = fc.array(fc.array(fc.integer({ min: 1, max: 3 }), { maxLength: 9 }), { maxLength: units.length });
  const property = fc.property(someUnits, (weights) => {
    const lists = listsFor(weights);
    const indices = lists.flatMap(({ ballots }) => ballots.map(({ index }) => index));
    expect(indices.toSorted((one, other) => one - other)).toEqual(range(weights.flat().length));
    for (const { small, ballots, rows } of lists) {
      expect([small, rows]).toEqual([hasRareWeight(ballots, 3), sum(ballots.map(({ weight }) => weight))]);
      if (small) expect(lists).toHaveLength(1);
    }
  });
  fc.assert(property, { seed: 14, numRuns: 300 });
});

test('copies that are too many for one list are cut, unless they are small', () => {
  const many = Array(Math.ceil(MAX_ROWS_PER_LIST / 100)).fill(100);
  expect(listsFor([many]).map(({ small }) => small)).toEqual([false, false]);
  expect(listsFor([[...many, 1]]).map(({ small }) => small)).toEqual([true]);
  expect(listsFor([[...many, 1]], { exactTotals: true }).map(({ small }) => small)).toEqual([false, false]);
});

test('a cut keeps each ballot whole, and makes no weight rare', () => {
  const counts = fc.array(fc.integer({ min: 3, max: 40 }), { minLength: 1, maxLength: 6 });
  const property = fc.property(counts, fc.integer({ min: 10, max: 200 }), (sizes, limit) => {
    const weights = sizes.flatMap((size, place) => Array(size).fill(place + 1));
    const ballots = weights.map((weight, index) => ({ weight, index }));
    const parts = cutCopies(ballotsByWeight(ballots), 3, limit);
    expect(parts.flat().toSorted((one, other) => one.index - other.index)).toEqual(ballots);
    expect(parts.filter((part) => hasRareWeight(part, 3))).toEqual([]);
    // A block has fewer than twice the minimum of ballots.
    for (const part of parts) expect(sum(part.map(({ weight }) => weight))).toBeLessThan(limit + 2 * 3 * sizes.length);
  });
  fc.assert(property, { seed: 14, numRuns: 300 });
});
