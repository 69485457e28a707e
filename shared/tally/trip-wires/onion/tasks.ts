/** The mix net's heavy steps, each for one batch. Keys travel as their seeds. */
import type { Backend } from '../../../crypto/backend.ts';
import { concat, equalBytes, split } from '../../../crypto/bytes.ts';
import type { Kem } from '../../../crypto/kem.ts';
import { at, range } from '../../../lists.ts';
import type { TaskRunner } from '../../../tasks/runner.ts';
import { peelBatch, peelRepetition } from './layers.ts';
import { onionLength, type OnionRoute } from './route.ts';
import { traceOf, tripWireForms, type TripWires } from './trip-wire.ts';

interface Environment {
  readonly backend: Backend;
}

/** Under a wrong key every onion would fail, and its honest holder would sign an empty list. */
function secretKeyOf(kem: Kem, seed: Uint8Array, expected: Uint8Array): Uint8Array {
  const { publicKey, secretKey } = kem.keyPair(seed);
  if (!equalBytes(publicKey, expected)) throw new RangeError("The seed does not give this layer's key");
  return secretKey;
}

export const ONION_TASKS = {
  /** Gives the insides of those that decrypt. It uses `onions` up, which must have a buffer to itself. */
  peelOnions(
    work: { route: OnionRoute; stage: number; keySeed: Uint8Array; onions: Uint8Array },
    { backend }: Environment,
  ): { peeled: Uint8Array; failed: number } {
    const { route, stage } = work;
    const kem = backend.kem(route.kem);
    const secretKey = secretKeyOf(kem, work.keySeed, at(route.stageKeys, stage));
    const [before, after] = [onionLength(kem, route, stage), onionLength(kem, route, stage + 1)];
    const peeled = peelBatch(kem, route, stage, secretKey, work.onions, before);
    return { peeled, failed: work.onions.length / before - peeled.length / after };
  },

  openOnions(
    { route, keySeeds, onions }: { route: OnionRoute; keySeeds: readonly Uint8Array[]; onions: Uint8Array },
    { backend }: Environment,
  ): (Uint8Array | undefined)[] {
    const kem = backend.kem(route.kem);
    const secretKeys = route.repetitionKeys.map((key, index) => secretKeyOf(kem, at(keySeeds, index), key));
    return peelRepetition(kem, route, secretKeys, split(onions, onionLength(kem, route, route.stageKeys.length)));
  },

  /** Trip wires `start` to `end`. If `firstNumber` is given, also their traces in each stage's output. */
  wrapTripWires(
    work: { route: OnionRoute; wires: TripWires; start: number; end: number; firstNumber?: number },
    { backend }: Environment,
  ): { onions: Uint8Array; traces: Uint8Array[] } {
    const { route, wires, start, end, firstNumber } = work;
    const forms = tripWireForms(backend.kem(route.kem), route, wires, range(end - start, start));
    const tracesAfter = (stage: number, first: number): Uint8Array =>
      concat(forms.map((wire, index) => traceOf(at(wire, stage + 1), first + index)));
    return {
      onions: concat(forms.map((wire) => at(wire, 0))),
      traces:
        firstNumber === undefined ? [] : route.stageKeys.map((_, stage) => tracesAfter(stage, firstNumber + start)),
    };
  },
};

export type OnionRunner = TaskRunner<typeof ONION_TASKS>;
