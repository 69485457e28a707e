/** An auditor's list of trip wires. */
import { hashHex } from '../../../crypto/hash.ts';
import type { Kem } from '../../../crypto/kem.ts';
import { at, range } from '../../../lists.ts';
import { batchesAhead, type LayerHolder } from './mix.ts';
import { onionLength, type OnionRoute } from './route.ts';
import { batchSize, mapAhead } from './streams.ts';
import { tripWireForms, type TripWires } from './trip-wire.ts';

export type { TripWires };

/** What an auditor publishes at set-up, so that it cannot choose its trip wires after seeing the mix. */
export function tripWireCommitment(manifestHash: string, auditor: string, seed: Uint8Array): string {
  return hashHex('trip-wire-seed', manifestHash, auditor, seed);
}

/** With `firstNumber`, each batch also has its traces, numbered from there. */
export function tripWireBatches(
  mixer: LayerHolder,
  route: OnionRoute,
  { auditor, seed, count }: TripWires,
  firstNumber?: number,
): AsyncIterable<{ onions: Uint8Array; traces: Uint8Array[] }> {
  const size = batchSize(onionLength(mixer.kem, route));
  return mapAhead(range(Math.ceil(count / size)), batchesAhead(mixer), (batch) =>
    mixer.runner.run('wrapTripWires', {
      route,
      wires: { auditor, seed, count },
      start: batch * size,
      end: Math.min(count, (batch + 1) * size),
      firstNumber,
    }),
  );
}

/** The list that the auditor adds to the mix, in the order of their indices. */
export async function* makeTripWires(
  mixer: LayerHolder,
  route: OnionRoute,
  wires: TripWires,
): AsyncIterable<Uint8Array> {
  for await (const { onions } of tripWireBatches(mixer, route, wires)) yield onions;
}

/** One trip wire as it must stand after `peeled` stages. */
export function tripWireAt(kem: Kem, route: OnionRoute, wires: TripWires, index: number, peeled: number): Uint8Array {
  return at(at(tripWireForms(kem, route, wires, [index]), 0), peeled);
}
