/** A process's Prometheus metrics. Every label comes from the code, and none from a request. */
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Api } from './api.ts';

const BUCKETS = [0.01, 0.05, 0.25, 1, 5, 30];

/** A figure that is read when the metrics are. */
export interface MetricSource {
  readonly name: string;
  readonly help: string;
  /** With a label, `read` gives a value for each of the label's values. */
  readonly label?: string;
  read(): Figures | Promise<Figures>;
}
type Figures = number | Readonly<Record<string, number>>;

function addReading(registry: Registry, reading: MetricSource): void {
  const { name, help, label = '' } = reading;
  new Gauge({
    name: `tabella_${name}`,
    help,
    labelNames: label ? [label] : [],
    registers: [registry],
    async collect() {
      // The other figures matter most when a store has failed.
      const figures = await Promise.resolve()
        .then(() => reading.read())
        .catch(() => (label ? {} : NaN));
      this.reset();
      if (typeof figures === 'number') this.set(figures);
      else for (const [value, figure] of Object.entries(figures)) this.set({ [label]: value }, figure);
    },
  });
}

export function createMetrics(api: Api, readings: readonly MetricSource[]): Registry {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  const requests = new Counter({
    name: 'tabella_requests_total',
    help: 'Requests, by declared route and status. Status 0: the caller left first.',
    labelNames: ['route', 'status'],
    registers,
  });
  const seconds = new Histogram({
    name: 'tabella_request_seconds',
    help: 'Time from the headers to the end of the answer.',
    labelNames: ['route'],
    buckets: BUCKETS,
    registers,
  });
  api.onAnswer = (route, status, taken) => {
    requests.inc({ route, status });
    seconds.observe({ route }, taken);
  };
  const underWay: MetricSource = {
    name: 'requests_under_way',
    help: 'Requests that hold a place in a lane.',
    label: 'lane',
    read: () => Object.fromEntries(api.gates.map((gate) => [gate.lane, gate.underWay])),
  };
  for (const reading of [underWay, ...readings]) addReading(registry, reading);
  return registry;
}
