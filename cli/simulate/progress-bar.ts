import { SingleBar } from 'cli-progress';

export type ShowProgress = (stage: string, done: number, total: number) => void;

/** A bar for each stage on standard error: redrawn in a terminal, and a line now and then elsewhere. */
export function progressBar(): { show: ShowProgress; end(): void } {
  const bar = new SingleBar({
    format: '{stage} [{bar}] {value}/{total}  {duration} s',
    barsize: 30,
    barCompleteChar: '#',
    barIncompleteChar: '.',
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: 5000,
  });
  let current: string | undefined;
  const show: ShowProgress = (stage, done, total) => {
    if (stage !== current) {
      bar.stop();
      bar.start(total, done, { stage: (current = stage).padEnd(22) });
    }
    bar.setTotal(total);
    bar.update(done);
  };
  return { show, end: () => bar.stop() };
}
