import { at, range } from '@tabella/shared/lists';

const [WARM_UP_ROUNDS, TIMED_ROUNDS] = [2, 7];

function meanMs(span: number, work: () => unknown): number {
  const start = performance.now();
  let runs = 0;
  do {
    work();
    runs++;
  } while (performance.now() - start <= span);
  return (performance.now() - start) / runs;
}

/**
 * The milliseconds of one run of each work, timed for about `milliseconds` each. They take turns, and the median round
 * counts, so that a machine whose speed drifts does not bend the ratios.
 */
export function timeInTurns(
  works: readonly (() => unknown)[],
  milliseconds: number,
  onProgress?: (fraction: number) => void,
): number[] {
  const rounds = range(WARM_UP_ROUNDS + TIMED_ROUNDS).map((round, _, all) => {
    onProgress?.(round / all.length);
    return works.map((work) => meanMs(milliseconds / TIMED_ROUNDS, work));
  });
  return works.map((_, index) => {
    const times = rounds.slice(WARM_UP_ROUNDS).map((round) => at(round, index));
    return at(
      times.sort((left, right) => left - right),
      TIMED_ROUNDS >> 1,
    );
  });
}
