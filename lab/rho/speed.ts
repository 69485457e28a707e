/** Steps a second on the 112-bit curve that the paper measured. */
import type { Random } from '@tabella/shared/crypto/random';
import { timeInTurns } from '../measure/timing.ts';
import { fromHex, yearsToBreak, type Challenge } from './challenge.ts';
import { Curve, randomPoint } from './curve.ts';
import { SIZES_OF_NOTE, USUAL } from './paper.ts';
import { Walks } from './walks.ts';

const WALK_COUNTS = [1, 2, 8, 32, 128, 512];
const TABLE_SIZES = [16, 128, 1024, 8192];
/** A multiple of every count. */
const STEPS_A_RUN = 512;

/** secp112r1 of SEC 2, with a target of our own drawing. */
export function paperCurve(random: Random): Curve {
  const [p, a, b] = ['db7c2abf62e35e668076bead208b', 'db7c2abf62e35e668076bead2088', '659ef8ba043916eede8911702b22'];
  const challenge: Challenge = {
    version: 1,
    id: '0000000000000112',
    bits: 112,
    p,
    a,
    b,
    order: 'db7c2abf62e35e7628dfac6561c5',
    g: { x: '9487239995a5ee76b55f9c2f098', y: 'a89ce5af8724c0a23e0e0ff77500' },
    h: randomPoint(fromHex(p), fromHex(a), fromHex(b), random),
    tableSize: USUAL.tableSize,
    distinguishedBits: 24,
  };
  return new Curve(challenge);
}

export interface Rate {
  readonly walks: number;
  readonly tableSize: number;
  readonly stepsPerSecond: number;
}

export interface Speed {
  readonly byWalks: Rate[];
  readonly byTableSize: Rate[];
  /** Of simultaneous inversion: the usual number of walks against one. */
  readonly gain: number;
  readonly cores: number;
  /** For this machine, if each core kept the best rate. */
  readonly extrapolation: { bits: number; machineYears: number }[];
}

export interface SpeedOptions {
  readonly random: Random;
  /** For each rate. */
  readonly milliseconds: number;
  readonly cores: number;
  readonly onProgress?: (fraction: number) => void;
}

export function measureSpeed({ random, milliseconds, cores, onProgress }: SpeedOptions): Speed {
  const curve = paperCurve(random);
  const table = curve.table(Math.max(...TABLE_SIZES));
  const cases = [
    ...WALK_COUNTS.map((walks) => ({ ...USUAL, walks })),
    ...TABLE_SIZES.map((tableSize) => ({ ...USUAL, tableSize })),
  ];
  const works = cases.map(({ walks: count, tableSize }) => {
    const walks = new Walks(curve, table.slice(0, tableSize), count, random);
    return () => {
      for (let steps = 0; steps < STEPS_A_RUN; steps += count) walks.step();
    };
  });
  const times = timeInTurns(works, milliseconds, onProgress);
  const rates = cases.map((each, index) => ({ ...each, stepsPerSecond: (1000 * STEPS_A_RUN) / times[index]! }));
  const [byWalks, byTableSize] = [rates.slice(0, WALK_COUNTS.length), rates.slice(WALK_COUNTS.length)];
  const rateWith = (count: number): number => byWalks.find(({ walks }) => walks === count)!.stepsPerSecond;
  const best = Math.max(...byWalks.map(({ stepsPerSecond }) => stepsPerSecond));
  return {
    byWalks,
    byTableSize,
    gain: rateWith(USUAL.walks) / rateWith(1),
    cores,
    extrapolation: Object.keys(SIZES_OF_NOTE)
      .map(Number)
      .map((bits) => ({ bits, machineYears: yearsToBreak(bits, cores * best) })),
  };
}
