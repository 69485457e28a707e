import { expect, it } from 'vitest';
import { KemName } from '../../crypto/kem.ts';
import { openOnions } from '../../testing/played-onions.ts';
import { countCost, proposedTripWires } from './plan.ts';
import { onionsOf } from './state.ts';

it('proposes ten trip wires a voter, between 1,000 and the larger of 100,000 and the roll', () => {
  expect([1, 100, 101, 10_000, 50_000, 250_000].map(proposedTripWires)).toEqual([
    1000, 1000, 1010, 100_000, 100_000, 250_000,
  ]);
});

it.for(KemName.options)('estimates the onions and lists that a count really makes, with %s', async (kem) => {
  const sizes = { guardians: 1, auditors: 1 };
  const played = await (
    await openOnions({ ...sizes, definition: { kem, tripWires: 2 }, votes: [{}], spare: 0 })
  ).finish();
  const [list] = onionsOf(played.state).lists;
  const parts = [...list.tripWires.values(), ...list.stages].flatMap((posted) => posted.parts);
  const listBytes = parts.reduce((sum, name) => sum + played.blobs.get(name).length, 0);
  const cost = countCost({ ...sizes, definition: played.manifest, kem, tripWires: 2, voters: 1 });
  expect(cost.onionBytes).toBe(played.reader.lengthAfter(list, 0));
  // Beside the lists there are the ballot, as text, and 10 kB for the card.
  expect(cost.diskBytes).toBe(Math.ceil(listBytes + (4 * cost.onionBytes) / 3 + 10_000));
});
