/** Work in Web Workers that a visitor starts and can stop. */
import { wrap, type Remote } from 'comlink';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { messageOf } from '@tabella/shared/refusal';

export type Hire = <Work>(worker: Worker) => Remote<Work>;

export interface LabJob {
  readonly state: 'idle' | 'running' | 'done' | 'stopped' | 'failed';
  readonly problem: string;
  start(work: (hire: Hire) => Promise<unknown>): void;
  stop(): void;
}

export function useJob(): LabJob {
  const [{ state, problem }, setStanding] = useState<Pick<LabJob, 'state' | 'problem'>>({ state: 'idle', problem: '' });
  const running = useRef<Worker[] | undefined>(undefined);
  useEffect(() => () => running.current?.forEach((worker) => worker.terminate()), []);

  function end(workers: Worker[] | undefined, state: LabJob['state'], problem = ''): void {
    for (const worker of workers ?? []) worker.terminate();
    if (running.current !== workers) return;
    running.current = undefined;
    setStanding({ state, problem });
  }

  function start(work: (hire: Hire) => Promise<unknown>): void {
    const workers: Worker[] = (running.current = []);
    const hire: Hire = (worker) => {
      workers.push(worker);
      worker.onerror = () => end(workers, 'failed', 'The measuring code did not load, or ran out of memory.');
      // Stop may have come while the work was waiting for the server.
      if (running.current !== workers) worker.terminate();
      return wrap(worker);
    };
    setStanding({ state: 'running', problem: '' });
    work(hire).then(
      () => end(workers, 'done'),
      (error: unknown) => end(workers, 'failed', messageOf(error)),
    );
  }

  return { state, problem, start, stop: () => end(running.current, 'stopped') };
}

/** One button for both, so that the focus stays where it is. */
export function StartOrStop({ job, label, onStart }: { job: LabJob; label: string; onStart(): void }): ReactNode {
  const running = job.state === 'running';
  return (
    <>
      <div className="actions">
        <button
          type="button"
          className={running ? 'button button-secondary' : 'button'}
          onClick={running ? job.stop : onStart}
        >
          {running ? 'Stop' : label}
        </button>
      </div>
      {job.state === 'failed' && <Problem>{job.problem}</Problem>}
    </>
  );
}

export function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="notice notice-error" role="alert">
      {children}
    </p>
  );
}
