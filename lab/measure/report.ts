/** What a device check gives, and how it is read. This file loads no cryptography, so a page's main thread can. */
import { SuiteName } from '@tabella/shared/format/suites';
import { publishedFor, SCHEME_NAMES, type SchemeName } from '../schemes/names.ts';
import { PARTS, type ProfilePart } from '../toolbox/profile.ts';
import type { BallotFigures } from './ballots.ts';
import type { SchemeFigures } from './schemes.ts';
import type { ToolboxFigures } from './toolbox.ts';
import type { MixFigures, SummedKeyFigures } from './trip-wires.ts';

export type MeasuredSubject = SuiteName | SchemeName | 'toolbox';
export const SUBJECTS: readonly MeasuredSubject[] = [...SuiteName.options, ...SCHEME_NAMES, 'toolbox'];

export interface DeviceReport {
  readonly version: 1;
  ballots: BallotFigures[];
  schemes: SchemeFigures[];
  toolbox: ToolboxFigures | null;
  /** Measured with `trip-wire-lwe`. */
  tripWires: { mix: MixFigures; summedKeys: SummedKeyFigures[] } | null;
  /** What this device could not run. */
  skipped: { name: MeasuredSubject; reason: string }[];
}

export const emptyReport = (): DeviceReport => ({
  version: 1,
  ballots: [],
  schemes: [],
  toolbox: null,
  tripWires: null,
  skipped: [],
});

export const STEPS = ['keygen', 'encrypt', 'decrypt'] as const;
export type TimedStep = (typeof STEPS)[number];

const totalMs = (figures: SchemeFigures): number => figures.keygenMs + figures.encryptMs + figures.decryptMs;

/** The time of `kyber-2017` over that of ML-KEM-768, for the three steps together. */
export function kyberRatio({ schemes }: DeviceReport): number | null {
  const [ours, theirs] = ['kyber-2017', 'ml-kem-768'].map((wanted) => schemes.find(({ name }) => name === wanted));
  return ours && theirs ? totalMs(ours) / totalMs(theirs) : null;
}

/** The largest first. Empty for a library, into which the lab cannot see. */
export function sharesOf({ parts }: SchemeFigures, step: TimedStep): { part: ProfilePart; share: number }[] {
  if (STEPS.every((each) => parts[each].products === 0)) return [];
  const total = PARTS.reduce((sum, part) => sum + parts[step][part], 0);
  return PARTS.map((part) => ({ part, share: parts[step][part] / total }))
    .filter(({ share }) => share >= 0.005)
    .sort((left, right) => right.share - left.share);
}

/** One figure a row. Every text in it is one of the lab's own names, so nothing needs quoting. */
export function toCsv({ ballots, schemes, toolbox, tripWires }: DeviceReport): string {
  const rows: (string | number | undefined)[][] = [['name', 'figure', 'measured', 'paper', 'paperHandheld']];
  const addAll = (name: string, figures: object): void =>
    void rows.push(...Object.entries(figures).map(([figure, value]) => [name, figure, value as number, '', '']));

  for (const { suite, ...figures } of ballots) addAll(suite, figures);
  for (const figures of schemes) {
    const { name, trials, failures, bytes } = figures;
    const paper = publishedFor(name);
    STEPS.forEach((step, index) => {
      rows.push([name, `${step}Ms`, figures[`${step}Ms`], paper.computer?.times[index], paper.handheld?.times[index]]);
      for (const { part, share } of sharesOf(figures, step)) addAll(name, { [`${step} share of ${part}`]: share });
    });
    for (const what of ['publicKey', 'ciphertext'] as const)
      rows.push([name, `${what}Bytes`, bytes[what], paper.bytes?.[what], '']);
    addAll(name, { trials, failures });
  }
  for (const [name, productMs] of Object.entries(toolbox?.productMs ?? {})) addAll(name, { productMs });
  for (const [name, samplerMs] of Object.entries(toolbox?.samplerMs ?? {})) addAll(name, { samplerMs });
  if (tripWires) addAll('trip-wire mix', tripWires.mix);
  for (const { auditors, payloadBits, ...counts } of tripWires?.summedKeys ?? [])
    addAll(`sum of ${auditors} keys at ${payloadBits} bits`, counts);
  return rows.map((row) => `${row.join(',')}\r\n`).join('');
}
