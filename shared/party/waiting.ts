import type { Clock } from '../clock.ts';

/** The promise's outcome, or undefined after `ms`. No timer is left behind to keep a process alive. */
export function within<T>(clock: Clock, ms: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(ms, () => resolve(undefined));
    promise.finally(cancel).then(resolve, reject);
  });
}

/** Ends early once `signal` is aborted. */
export function sleepUnless(clock: Clock, ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      cancel();
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const cancel = clock.after(signal.aborted ? 0 : ms, wake);
    signal.addEventListener('abort', wake);
  });
}
