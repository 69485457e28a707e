import { backend } from '@tabella/native/backend';
import { toHex } from '@tabella/shared/crypto/bytes';
import type { Group } from '@tabella/shared/crypto/group';
import { systemRandom } from '@tabella/shared/crypto/random';
import { shuffle, verifyShuffle } from '@tabella/shared/crypto/shuffle';
import { range } from '@tabella/shared/lists';
import { progress } from '../output.ts';
import { findProgram } from '../tools/programs.ts';
import { timeBelenios } from './belenios.ts';
import { median, prefixed, type BenchOptions, type Figures } from './benchmark.ts';
import { costOf, multiplicationUnit, opensslUnit, type Cost, type TimeUnit } from './units.ts';

const ROUNDS = 5;
const QUICK_COUNT = 4;
/** The portable back end would need many minutes for the full list. */
const PORTABLE_DIVISOR = 50;
const BELENIOS_BALLOTS = 50;

/** Each round has a new key and new generators, so it pays for their tables. */
function round(group: Group, unit: TimeUnit, count: number): Record<'prove' | 'verify', Cost<unknown>> {
  // A pair of random elements is an encryption of something, under any key.
  const elements = (length: number): Uint8Array =>
    group.encode(group.fromUniform(systemRandom(length * group.uniformLength)));
  const context = { fingerprint: toHex(systemRandom(32)), author: 'bench', list: 0, keys: [elements(1)] };
  const input = { bytes: elements(2 * count), count, width: 1 };

  const prove = costOf(group, unit, (timed) => shuffle(timed, context, input, systemRandom));
  const verify = costOf(group, unit, (timed) => verifyShuffle(timed, context, input, prove.result, systemRandom));
  if (verify.result) throw new Error(`The benchmark's shuffle was refused: ${verify.result.message}`);
  return { prove, verify };
}

function timeShuffles(group: Group, unit: TimeUnit, fullCount: number, { quick }: BenchOptions) {
  const count = quick ? QUICK_COUNT : fullCount / (backend.name === 'native' ? 1 : PORTABLE_DIVISOR);
  const rounds = range(quick ? 1 : ROUNDS).map(() => round(group, unit, count));
  const [proofs, checks] = [rounds.map(({ prove }) => prove), rounds.map(({ verify }) => verify)];
  const each = (costs: Cost<unknown>[]): number => median(costs.map((cost) => cost.milliseconds)) / count;
  const units = (costs: Cost<unknown>[]): number =>
    median(costs.map((cost) => cost.milliseconds / cost.unitMilliseconds)) / count;
  return {
    inTime: { ciphertexts: count, 'prove-ms': each(proofs), 'verify-ms': each(checks) },
    inUnits: {
      'unit-ms': median([...proofs, ...checks].map((cost) => cost.unitMilliseconds)),
      'prove-units': units(proofs),
      'verify-units': units(checks),
    },
  };
}

export function benchShuffle(options: BenchOptions): Figures {
  const group = backend.group('ristretto255');
  const { inTime, inUnits } = timeShuffles(group, multiplicationUnit(group), 10_000, options);
  // The unit is dalek's multiplication, which only the addon has.
  return prefixed('shuffle', backend.name === 'native' ? { ...inTime, ...inUnits } : inTime);
}

export function benchShuffleModp(options: BenchOptions): Figures {
  const group = backend.group('modp-2048');
  const { inTime, inUnits } = timeShuffles(group, opensslUnit(group), 1000, options);

  const tool = findProgram('belenios-tool');
  if (!tool) progress('belenios-tool is not installed, so it is not timed.');
  const belenios = tool && timeBelenios(tool, options.quick ? QUICK_COUNT : BELENIOS_BALLOTS);
  return prefixed('shuffle-modp', { ...inTime, ...inUnits, ...(belenios && prefixed('belenios', belenios)) });
}
