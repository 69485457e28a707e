/** How often a guardian that swaps votes escapes the trip wires, in the real mixing and following of them. */
import type { Backend } from '../../../../crypto/backend.ts';
import { compareBytes, split } from '../../../../crypto/bytes.ts';
import { seededRandom } from '../../../../crypto/random.ts';
import { at, range } from '../../../../lists.ts';
import { wrapBallot } from '../ballot-onion.ts';
import { escapeBound } from '../bound.ts';
import { encapsulateLayers, wrapLayers } from '../layers.ts';
import { onionLength } from '../route.ts';
import { collect } from '../streams.ts';
import { traceTripWires } from '../traces.ts';
import { makeTripWires } from '../trip-wires.ts';
import { testNet } from './net.ts';

interface Experiment {
  readonly backend: Backend;
  readonly kem: string;
  readonly ballots: number;
  readonly tripWires: number;
  /** How many onions the cheat replaces. Each number is tried on the same mixes. */
  readonly changes: readonly number[];
  readonly trials: number;
}

export interface Finding {
  readonly changed: number;
  readonly escapes: number;
  /** The share of escapes that Theorem 1 gives. */
  readonly theory: number;
  /** By how many standard errors the escapes differ from that. */
  readonly deviation: number;
}

const GUARDIAN = 1;

/**
 * One honest auditor and one guardian. The guardian replaces the first onions of its output by votes of its own. The
 * ballots come first in the mix's input, so it would always escape if the auditor's stage did not shuffle.
 */
export async function runExperiment(experiment: Experiment): Promise<Finding[]> {
  const { backend, ballots, tripWires, changes, trials } = experiment;
  const { kem, route, mixer, mix } = testNet({ backend, kem: experiment.kem, auditors: 1, guardians: 1 });
  const random = seededRandom('experiment', ballots, tripWires);
  const forged = encapsulateLayers(
    kem,
    route,
    range(Math.max(...changes)).map(() => random(32)),
  ).map((layers) => at(wrapLayers(route, layers, Uint8Array.of(1, 0, 1)), GUARDIAN + 1));
  const escapes = changes.map(() => 0);

  for (let trial = 0; trial < trials; trial++) {
    const box = range(ballots).map((card) => wrapBallot(kem, route, `${card}`, random(32), Uint8Array.of(1, 0, 0)));
    const wires = { auditor: 'auditor-1', seed: random(32), count: tripWires };
    const premixed = await mix(0, [...box, await collect(makeTripWires(mixer, route, wires))]);
    const honest = split((await mix(GUARDIAN, [premixed.output])).output, onionLength(kem, route, GUARDIAN + 1));
    const traces = await traceTripWires(mixer, route, [wires]);
    for (const [index, changed] of changes.entries()) {
      const output = [...forged.slice(0, changed), ...honest.slice(changed)].sort(compareBytes);
      if ((await traces.follow(GUARDIAN, output)).missing === 0) escapes[index] = at(escapes, index) + 1;
    }
    await traces.discard();
  }

  return changes.map((changed, index) => {
    const theory = escapeBound(ballots, tripWires, changed - 1);
    const excess = at(escapes, index) - trials * theory;
    const deviation = excess === 0 ? 0 : excess / Math.sqrt(trials * theory * (1 - theory));
    return { changed, escapes: at(escapes, index), theory, deviation };
  });
}
