/** Reports for the terminal. */
import { duration, failureRate, figure, percent, size, whole } from '../measure/format.ts';
import { kyberRatio, sharesOf, STEPS, type DeviceReport } from '../measure/report.ts';
import type { SchemeFigures } from '../measure/schemes.ts';
import { PAPER, USUAL } from '../rho/paper.ts';
import type { Speed } from '../rho/speed.ts';
import { publishedFor } from '../schemes/names.ts';

function table(title: string, heads: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const widths = heads.map((head, column) => Math.max(head.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]): string =>
    `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd();
  return [[title, line(heads), ...rows.map(line)].join('\n')];
}

function beside(value: number, paper: number | undefined, inWords: (value: number) => string): string {
  return paper === undefined ? inWords(value) : `${inWords(value)} [${inWords(paper)}]`;
}

function schemeRow(figures: SchemeFigures): string[] {
  const { computer, bytes } = publishedFor(figures.name);
  return [
    figures.name,
    ...STEPS.map((step, index) => beside(figures[`${step}Ms`], computer?.times[index], duration)),
    beside(figures.bytes.publicKey, bytes?.publicKey, size),
    beside(figures.bytes.ciphertext, bytes?.ciphertext, size),
    failureRate(figures),
  ];
}

function sharesRow(figures: SchemeFigures): string[][] {
  const cells = STEPS.map((step) =>
    sharesOf(figures, step)
      .slice(0, 2)
      .map(({ part, share }) => `${percent(share)} ${part}`)
      .join(', '),
  );
  return cells.some(Boolean) ? [[figures.name, ...cells]] : [];
}

function describeTripWires({ mix, summedKeys }: NonNullable<DeviceReport['tripWires']>): string[] {
  return [
    `trip-wire-lwe through ${mix.layers} layers of the mix net: ${mix.recovered} of ${mix.ballots} votes came out, and ` +
      `${mix.tripWiresMissing} of ${mix.tripWires} trip wires went missing.\n` +
      `A layer adds ${size(mix.layerBytes)} [${size(mix.paperLayerBytes)}].`,
    ...table(
      'Its summed key, for the repetition layer',
      ['auditors', 'bits a number', 'failures'],
      summedKeys.map((each) => [String(each.auditors), String(each.payloadBits), failureRate(each)]),
    ),
  ];
}

export function describeDevice(report: DeviceReport): string {
  const { ballots, schemes, toolbox, tripWires, skipped } = report;
  const ratio = kyberRatio(report);
  const times = (figures: object = {}): string[][] =>
    Object.entries(figures).map(([name, ms]) => [name, duration(ms as number)]);
  return [
    ...table(
      'A ballot, with the portable arithmetic',
      ['suite', 'opening the card', 'while reading', 'after the last pick', 'size'],
      ballots.map((each) => [
        each.suite,
        ...[each.unlockMs, each.aheadMs, each.finishMs].map(duration),
        size(each.bytes),
      ]),
    ),
    ...table(
      "Schemes [the paper's figure]",
      ['name', ...STEPS, 'public key', 'ciphertext', 'failures'],
      schemes.map(schemeRow),
    ),
    ...(ratio === null ? [] : [`kyber-2017 takes ${figure(ratio)} times as long as ml-kem-768.`]),
    ...table('Where most of the time goes', ['name', ...STEPS], schemes.flatMap(sharesRow)),
    ...(tripWires ? describeTripWires(tripWires) : []),
    ...table('A product of polynomials, n = 1024', ['method', 'time'], times(toolbox?.productMs)),
    ...(toolbox ? [`The NTT is ${figure(toolbox.nttGain)} times as fast as the schoolbook product.`] : []),
    ...table('1024 samples of noise', ['sampler', 'time'], times(toolbox?.samplerMs)),
    ...skipped.map(({ name, reason }) => `${name} did not run. ${reason}`),
  ].join('\n\n');
}

export interface Strength extends Speed {
  /** Null without rustc. */
  readonly native: { readonly byWalks: Speed['byWalks']; readonly slowdown: number } | null;
  readonly theory: {
    readonly bits: number;
    readonly challenges: number;
    readonly ratio: number;
    readonly error: number;
  };
}

export function describeStrength({
  byWalks,
  byTableSize,
  gain,
  native,
  theory,
  cores,
  extrapolation,
}: Strength): string {
  const nativeWith = (count: number): string => {
    const rate = native?.byWalks.find(({ walks }) => walks === count);
    return rate ? figure(rate.stepsPerSecond) : '';
  };
  return [
    ...table(
      `Steps a second on one core, on the paper's 112-bit curve, with a table of ${USUAL.tableSize}`,
      ['walks', 'JavaScript', 'native', 'paper'],
      byWalks.map(({ walks, stepsPerSecond }) => [
        String(walks),
        figure(stepsPerSecond),
        nativeWith(walks),
        PAPER.byWalks[walks]?.toLocaleString('en') ?? '',
      ]),
    ),
    ...table(
      `With ${USUAL.walks} walks`,
      ['table', 'JavaScript'],
      byTableSize.map(({ tableSize, stepsPerSecond }) => [String(tableSize), figure(stepsPerSecond)]),
    ),
    `Simultaneous inversion gains a factor of ${figure(gain)}; the paper's gained ${PAPER.gain}.\n` +
      (native
        ? `JavaScript is ${figure(native.slowdown)} times slower than native code; the paper's was ${PAPER.slowdown} times.`
        : 'The native baseline did not run: it needs rustc 1.89 or later.'),
    `${whole(theory.challenges)} challenges of ${theory.bits} bits took ${theory.ratio.toFixed(2)} ± ${theory.error.toFixed(2)} times the steps that theory expects.`,
    ...table(
      `An extrapolation, not a measurement: this machine's ${cores} cores, each at the best rate above`,
      ['bits', 'machine-years'],
      extrapolation.map(({ bits, machineYears }) => [String(bits), figure(machineYears)]),
    ),
  ].join('\n\n');
}
