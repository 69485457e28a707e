import { proxy } from 'comlink';
import { useState, type ReactNode } from 'react';
import { LAB_ROUTES } from '../api.ts';
import { emptyReport, SUBJECTS, toCsv, type DeviceReport, type MeasuredSubject } from '../measure/report.ts';
import { DeviceResults } from './device-results.tsx';
import type { DeviceWorker } from './device.worker.ts';
import { StartOrStop, useJob } from './job.tsx';
import { call } from './server.ts';

const EFFORT = { milliseconds: 600, trials: 10 };

function Subjects({
  chosen,
  onChange,
}: {
  chosen: readonly MeasuredSubject[];
  onChange(chosen: MeasuredSubject[]): void;
}): ReactNode {
  const toggle = (subject: MeasuredSubject): void =>
    onChange(SUBJECTS.filter((each) => chosen.includes(each) !== (each === subject)));
  return (
    <details>
      <summary>Choose what to measure</summary>
      <fieldset className="options options-grid">
        <legend className="visually-hidden">Suites and schemes</legend>
        {SUBJECTS.map((subject) => (
          <label key={subject}>
            <input type="checkbox" checked={chosen.includes(subject)} onChange={() => toggle(subject)} />
            {subject}
          </label>
        ))}
      </fieldset>
      <button
        type="button"
        className="button button-secondary button-small"
        onClick={() => onChange(chosen.length > 0 ? [] : [...SUBJECTS])}
      >
        {chosen.length > 0 ? 'Choose none' : 'Choose all'}
      </button>
    </details>
  );
}

function Exports({ report }: { report: DeviceReport }): ReactNode {
  const device = { userAgent: navigator.userAgent, cores: navigator.hardwareConcurrency };
  const link = (label: string, extension: string, type: string, content: string): ReactNode => (
    <a
      className="button button-secondary"
      download={`device-check.${extension}`}
      href={`data:${type},${encodeURIComponent(content)}`}
    >
      {label}
    </a>
  );
  return (
    <section>
      <h2>Keep these figures</h2>
      <p>They have not left this device. The JSON file also names your browser.</p>
      <div className="actions">
        {link('Save as CSV', 'csv', 'text/csv', toCsv(report))}
        {link('Save as JSON', 'json', 'application/json', JSON.stringify({ ...report, device }, null, 2))}
      </div>
    </section>
  );
}

export function DevicePage(): ReactNode {
  const job = useJob();
  const [chosen, setChosen] = useState(SUBJECTS);
  const [report, setReport] = useState(emptyReport);
  const [progress, setProgress] = useState({ now: '', done: 0, of: 1 });

  const start = (): void =>
    job.start(async (hire) => {
      if (chosen.length === 0) throw new Error('Choose at least one thing to measure.');
      setReport(emptyReport());
      setProgress({ now: 'Fetching a sample card', done: 0, of: chosen.length });
      const sample = await call(LAB_ROUTES.sample, {});
      const worker = hire<DeviceWorker>(new Worker(new URL('./device.worker.ts', import.meta.url), { type: 'module' }));
      const onProgress = proxy((next: MeasuredSubject | null, soFar: DeviceReport) => {
        if (next) setProgress({ now: `Timing ${next}`, done: chosen.indexOf(next), of: chosen.length });
        setReport(soFar);
      });
      await worker.check({ subjects: chosen, sample, effort: EFFORT }, onProgress);
    });

  const statuses = { idle: '', failed: '', running: `${progress.now}…`, done: 'Finished.', stopped: 'Stopped.' };
  const hasFigures = report.ballots.length + report.schemes.length > 0 || report.toolbox !== null;
  return (
    <>
      <h1>Which cryptography can this device afford?</h1>
      <p className="lead">
        This page makes a real ballot in each of Tabella's suites, and then tries twelve lattice schemes beside three
        standard ones. Open it on the slowest phone that your voters use.
      </p>
      <p>It takes a minute or two. Keep the screen on and this tab in front.</p>
      <Subjects chosen={chosen} onChange={setChosen} />
      <StartOrStop job={job} label="Start" onStart={start} />
      <p role="status" className="status">
        {statuses[job.state]}
      </p>
      {job.state === 'running' && <progress aria-label="Measured so far" value={progress.done} max={progress.of} />}
      {report.skipped.map(({ name, reason }) => (
        <p key={name} className="notice notice-warning">
          {name} did not run. {reason}
        </p>
      ))}
      <DeviceResults report={report} />
      {hasFigures && <Exports report={report} />}
    </>
  );
}
