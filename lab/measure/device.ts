/** The device check, the same in a browser's worker and in Node. */
import type { Random } from '@tabella/shared/crypto/random';
import { RefusedError } from '@tabella/shared/refusal';
import { SCHEME_NAMES } from '../schemes/names.ts';
import { Coins } from '../toolbox/coins.ts';
import { makeBallot } from './ballots.ts';
import { emptyReport, SUBJECTS, type DeviceReport, type MeasuredSubject } from './report.ts';
import type { Sample } from './sample.ts';
import { measureScheme, type Effort } from './schemes.ts';
import { measureToolbox } from './toolbox.ts';
import { measureSummedKeys, mixWithLwe } from './trip-wires.ts';

export interface DeviceCheck {
  readonly subjects: readonly MeasuredSubject[];
  /** With an election for each suite among the subjects. */
  readonly sample: Sample;
  readonly effort: Effort;
}

export async function checkDevice(
  { subjects, sample, effort }: DeviceCheck,
  random: Random,
  onProgress: (next: MeasuredSubject, soFar: DeviceReport) => void,
): Promise<DeviceReport> {
  const [report, coins] = [emptyReport(), new Coins(random)];

  async function measure(subject: MeasuredSubject): Promise<void> {
    const election = sample.find(({ setup }) => setup.manifest.suite === subject);
    const scheme = SCHEME_NAMES.find((name) => name === subject);
    if (election) report.ballots.push(makeBallot(election, random).figures);
    if (scheme) report.schemes.push(await measureScheme(scheme, coins, effort));
    if (subject === 'toolbox') report.toolbox = measureToolbox(coins, effort.milliseconds);
    if (subject === 'trip-wire-lwe')
      report.tripWires = { mix: await mixWithLwe(random), summedKeys: measureSummedKeys(coins, effort) };
  }

  for (const subject of SUBJECTS.filter((each) => subjects.includes(each))) {
    onProgress(subject, report);
    await measure(subject).catch((error: unknown) => {
      if (!(error instanceof RefusedError && error.refusal.refused === 'unavailable')) throw error;
      report.skipped.push({ name: subject, reason: error.message });
    });
  }
  return report;
}
