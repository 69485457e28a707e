/** One trip wire: an onion of zeros, which anyone can make again once its auditor has revealed the seed. */
import { platform } from '#platform';
import { concat, equalBytes, fromBigEndian, toBigEndian } from '../../../crypto/bytes.ts';
import { hash } from '../../../crypto/hash.ts';
import type { Kem } from '../../../crypto/kem.ts';
import { encapsulateLayers, wrapLayers } from './layers.ts';
import { listOf, type OnionRoute } from './route.ts';

/** One auditor's trip wires for a list. */
export interface TripWires {
  readonly auditor: string;
  readonly seed: Uint8Array;
  readonly count: number;
}

/** For each index: the whole onion, and then what each stage makes of it. */
export function tripWireForms(
  kem: Kem,
  route: OnionRoute,
  { auditor, seed }: TripWires,
  indices: readonly number[],
): Uint8Array[][] {
  const seeds = indices.map((index) => hash('trip-wire', ...listOf(route), auditor, index, seed));
  const zeros = new Uint8Array(route.plaintextLength);
  return encapsulateLayers(kem, route, seeds).map((layers) => wrapLayers(route, layers, zeros));
}

const START_LENGTH = 16;
const NUMBER_LENGTH = 4;
export const TRACE_LENGTH = START_LENGTH + 32 + NUMBER_LENGTH;

/** A short stand-in for a trip wire. It starts as the onion does, and so sorts as the onion does. */
export function traceOf(onion: Uint8Array, number: number): Uint8Array {
  return concat([startOf(onion), platform.sha256(onion), toBigEndian(BigInt(number), NUMBER_LENGTH)]);
}

export const startOf = (onionOrTrace: Uint8Array): Uint8Array => onionOrTrace.subarray(0, START_LENGTH);
export const numberOf = (trace: Uint8Array): number => Number(fromBigEndian(trace.subarray(-NUMBER_LENGTH)));

export function isTraceOf(trace: Uint8Array, onion: Uint8Array): boolean {
  return equalBytes(trace.subarray(START_LENGTH, -NUMBER_LENGTH), platform.sha256(onion));
}
