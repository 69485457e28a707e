import { proxy } from 'comlink';
import { useState, type ReactNode } from 'react';
import { figure, whole } from '../measure/format.ts';
import { PAPER, SIZES_OF_NOTE, USUAL } from '../rho/paper.ts';
import type { Speed } from '../rho/speed.ts';
import { rhoWorker } from './challenge-panel.tsx';
import { BarChart, DotChart, Table } from './charts.tsx';
import { StartOrStop, useJob } from './job.tsx';
import type { RhoWorker } from './rho.worker.ts';

function Figures({ byWalks, byTableSize, gain, cores, extrapolation }: Speed): ReactNode {
  return (
    <>
      <DotChart
        caption="Steps a second on one core, by the number of walks"
        series={['This device', "The paper's computer, 2015"]}
        inWords={figure}
        rows={byWalks.map(({ walks, stepsPerSecond }) => ({
          name: walks === 1 ? '1 walk' : `${walks} walks`,
          values: [stepsPerSecond, PAPER.byWalks[walks]],
        }))}
      />
      <p>
        Walks share their slowest operation, an inversion. That makes {USUAL.walks} walks {figure(gain)} times as fast
        as one; the paper gained {PAPER.gain}.
      </p>
      <BarChart
        caption="Steps a second, by the size of the walks' table"
        series={['Steps a second']}
        rows={byTableSize.map(({ tableSize, stepsPerSecond }) => ({
          name: `${whole(tableSize)} entries`,
          summary: figure(stepsPerSecond),
          values: [stepsPerSecond],
        }))}
      />
      <Table
        caption="Extrapolation: machine-years to break one key"
        heads={['Size', 'Machine-years']}
        rows={extrapolation.map(({ bits, machineYears }) => [
          `${bits} bits: ${SIZES_OF_NOTE[bits]}`,
          figure(machineYears),
        ])}
      />
      <p className="notice notice-warning">
        This is an extrapolation, not a measurement. The machine is this one, with each of its {cores} cores at the best
        rate above. Larger curves are slower to walk, special hardware is far faster, and a large quantum computer would
        break them all.
      </p>
    </>
  );
}

export function SpeedCheck(): ReactNode {
  const job = useJob();
  const [speed, setSpeed] = useState<Speed>();
  const [done, setDone] = useState(0);
  const start = (): void =>
    job.start(async (hire) => {
      setDone(0);
      setSpeed(
        await hire<RhoWorker>(rhoWorker()).measure(
          navigator.hardwareConcurrency || 1,
          proxy((fraction: number) => setDone(fraction)),
        ),
      );
    });
  const statuses = { idle: '', failed: '', running: 'Measuring…', done: 'Measured.', stopped: 'Stopped.' };
  return (
    <section>
      <h2>From practice keys to real ones</h2>
      <p>
        Time this device on a curve of 112 bits, and see what that means for larger ones. It takes about ten seconds.
        Stop the search first, or it will slow this down.
      </p>
      <StartOrStop job={job} label="Measure" onStart={start} />
      <p role="status" className="status">
        {statuses[job.state]}
      </p>
      {job.state === 'running' && <progress aria-label="Measured so far" value={done} />}
      {speed && <Figures {...speed} />}
    </section>
  );
}
