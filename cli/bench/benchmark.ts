import { at } from '@tabella/shared/lists';

/** A figure's name begins with its benchmark's name, and ends with what it is measured in. */
export type Figures = Record<string, number>;

export interface BenchOptions {
  /** Tiny sizes, which show that the benchmark runs and nothing more. */
  readonly quick: boolean;
  /** For a benchmark that is too long to try at its full size. */
  readonly ballots?: number | undefined;
}

export type Benchmark = (options: BenchOptions) => Figures | Promise<Figures>;

/** How much slower a phone is taken to be. Chromium's own throttle does not slow a worker. */
export const PHONE_FACTOR = 6;

/** The CPU time that this process has used, in milliseconds. Other work on the machine disturbs it less than a clock. */
export function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((left, right) => left - right);
  return (at(sorted, (sorted.length - 1) >> 1) + at(sorted, sorted.length >> 1)) / 2;
}

export function prefixed(prefix: string, figures: Figures): Figures {
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [`${prefix}-${name}`, value]));
}
