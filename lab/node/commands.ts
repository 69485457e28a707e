/** The work behind `tabella lab`. */
import { availableParallelism } from 'node:os';
import { packagePath } from '@tabella/native/package-root';
import { deviceGenerator } from '@tabella/shared/crypto/generator';
import { SuiteName } from '@tabella/shared/format/suites';
import { present } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import type { Running } from '@tabella/service/listen';
import { checkDevice } from '../measure/device.ts';
import { duration, figure, percent } from '../measure/format.ts';
import { kyberRatio, SUBJECTS } from '../measure/report.ts';
import type { Effort } from '../measure/schemes.ts';
import { expectedStepsOf, fromHex } from '../rho/challenge.ts';
import { USUAL } from '../rho/paper.ts';
import { measureSpeed, type Rate } from '../rho/speed.ts';
import { hasRust, measureBaseline } from './baseline.ts';
import { makeChallenge } from './make-challenge.ts';
import { makeSample } from './make-sample.ts';
import { serveLab, type LabSettings } from './server.ts';
import { compareWithTheory, solveOnThreads } from './solve.ts';
import { describeDevice, describeStrength, type Strength } from './text.ts';

type Say = (line: string) => void;

export interface LabOutcome {
  readonly ok: boolean;
  readonly json: object;
  readonly text: string;
}

const { random } = deviceGenerator();
const PROGRESS_EVERY_MS = 2000;
const THEORY_BITS = 24;
const NATIVE_STEPS_A_MS = 20_000;

export function serve(settings: Omit<LabSettings, 'sample'>): Promise<Running> {
  return serveLab({ ...settings, sample: makeSample(SuiteName.options, random) });
}

export async function schemes(names: readonly string[], effort: Effort, say: Say): Promise<LabOutcome> {
  const unknown = names.find((name) => !SUBJECTS.some((subject) => subject === name));
  if (unknown !== undefined) fail('not-found', `The lab has no "${unknown}". It has: ${SUBJECTS.join(', ')}.`);
  const subjects = SUBJECTS.filter((subject) => names.length === 0 || names.includes(subject));
  const sample = makeSample(
    SuiteName.options.filter((suite) => subjects.includes(suite)),
    random,
  );
  const report = await checkDevice({ subjects, sample, effort }, random, (next) => say(`Timing ${next}`));
  return { ok: true, json: { ...report, kyberRatio: kyberRatio(report) }, text: describeDevice(report) };
}

export async function rho(bits: number, threads: number | undefined, say: Say): Promise<LabOutcome> {
  const challenge = makeChallenge(bits, random);
  const expectedSteps = Math.round(expectedStepsOf(challenge));
  threads ??= availableParallelism();
  say(`A challenge of ${bits} bits, on ${threads} threads: about ${figure(expectedSteps)} steps are expected.`);

  const start = performance.now();
  let lastSaid = start;
  const { logarithm, steps } = await solveOnThreads(challenge, threads, (soFar) => {
    if (performance.now() - lastSaid < PROGRESS_EVERY_MS) return;
    lastSaid = performance.now();
    say(`${figure(soFar)} steps, ${percent(soFar / expectedSteps)} of those expected`);
  });
  const seconds = (performance.now() - start) / 1000;
  const stepsPerSecond = Math.round(steps / seconds);
  return {
    ok: true,
    json: { solved: true, steps, expectedSteps, stepsPerSecond, seconds, threads, logarithm, challenge },
    text:
      `Solved in ${duration(1000 * seconds)}: H = ${fromHex(logarithm)}·G, which was checked.\n` +
      `It took ${figure(steps)} steps, ${percent(steps / expectedSteps)} of those expected, at ${figure(stepsPerSecond)} a second.`,
  };
}

export function strength(milliseconds: number, challenges: number, say: Say): LabOutcome {
  say('Timing walks');
  const speed = measureSpeed({ random, milliseconds, cores: availableParallelism() });
  let native: Strength['native'] = null;
  if (hasRust()) {
    say('Timing the native baseline');
    const byWalks = measureBaseline(
      packagePath('dist', 'lab', 'baseline.rs'),
      NATIVE_STEPS_A_MS * milliseconds,
      random,
    );
    const usual = (rates: Rate[]): number =>
      present(
        rates.find(({ walks }) => walks === USUAL.walks),
        'rate',
      ).stepsPerSecond;
    native = { byWalks, slowdown: usual(byWalks) / usual(speed.byWalks) };
  }
  say(`Solving ${challenges} challenges of ${THEORY_BITS} bits`);
  const theory = { bits: THEORY_BITS, challenges, ...compareWithTheory(THEORY_BITS, challenges, random) };
  const json: Strength = { ...speed, native, theory };
  return { ok: true, json, text: describeStrength(json) };
}
