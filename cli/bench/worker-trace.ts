/** What a page's worker did, from Chromium's own trace. Timing its calls from the page would count the page's work too. */
import type { Browser, Page } from '@playwright/test';
import { sum } from '@tabella/shared/count/exact';
import { present } from '@tabella/shared/lists';

/** Times are in microseconds. */
interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  readonly ts: number;
  readonly dur?: number;
  readonly tdur?: number;
  readonly args?: { readonly name?: string };
}

/** Of all tasks that the worker began between two of the page's marks. The clock also counts waiting for a core. */
export type WorkerTime = (from: string, to: string) => { cpuMs: number; clockMs: number };

export async function traceWorker(browser: Browser, page: Page, act: () => Promise<void>): Promise<WorkerTime> {
  await browser.startTracing(page, { categories: ['blink.user_timing', 'disabled-by-default-devtools.timeline'] });
  await act();
  const { traceEvents: events } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
  const find = (what: string, wanted: (event: TraceEvent) => boolean) => present(events.find(wanted), what);
  const worker = find("the worker's thread", ({ args }) => args?.name === 'DedicatedWorker thread');
  const tasks = events.filter(({ name, pid, tid }) => name === 'RunTask' && pid === worker.pid && tid === worker.tid);
  const timeOf = (mark: string): number => find(`the mark ${mark}`, ({ name }) => name === mark).ts;
  return (from, to) => {
    const [start, end] = [timeOf(from), timeOf(to)];
    const within = tasks.filter(({ ts }) => ts >= start && ts < end);
    if (!within.some(({ tdur }) => tdur)) throw new Error("Chromium's trace has no CPU time for the worker");
    return {
      // The shortest tasks have no CPU time of their own.
      cpuMs: sum(within.map(({ tdur, dur }) => tdur ?? dur ?? 0)) / 1000,
      clockMs: sum(within.map(({ dur }) => dur ?? 0)) / 1000,
    };
  };
}
