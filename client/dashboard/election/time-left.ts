export interface ProgressSample {
  /** In milliseconds. */
  readonly at: number;
  /** Of the work, from 0 to 1. */
  readonly share: number;
}

/** Keeps the moments at which the work moved on. If it went back, as when a mix is cut, the pace is measured anew. */
export function withReading(readings: readonly ProgressSample[], next: ProgressSample): readonly ProgressSample[] {
  const last = readings.at(-1);
  if (last?.share === next.share) return readings;
  return last && last.share < next.share ? [...readings, next] : [next];
}

/** At the pace so far. Undefined until there is a pace, and once the next step is long overdue. */
export function millisecondsLeft(readings: readonly ProgressSample[], now: number): number | undefined {
  // The first reading came at some point within a step, so it counts only until there are enough others.
  const [first, last] = [readings[readings.length > 2 ? 1 : 0], readings.at(-1)];
  if (!first || !last || first === last) return undefined;
  const left = ((last.at - first.at) * (1 - last.share)) / (last.share - first.share) - (now - last.at);
  return left > 0 ? left : undefined;
}
