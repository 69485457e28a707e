import { proxy } from 'comlink';
import { useState, type ReactNode } from 'react';
import { toHex } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { range } from '@tabella/shared/lists';
import type { ChallengeStatus } from '../api.ts';
import { figure, percent, whole } from '../measure/format.ts';
import { chanceAfter, expectedStepsOf, fromHex, type Challenge } from '../rho/challenge.ts';
import { StartOrStop, useJob } from './job.tsx';
import type { RhoWorker } from './rho.worker.ts';

/** Only so that the server can count volunteers. It lasts until the page is left. */
const VOLUNTEER = toHex(systemRandom(8));

export const rhoWorker = (): Worker => new Worker(new URL('./rho.worker.ts', import.meta.url), { type: 'module' });

function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Definition({ challenge: { p, a, b, order, g, h } }: { challenge: Challenge }): ReactNode {
  const point = ({ x, y }: Challenge['g']): string => `(${fromHex(x)}, ${fromHex(y)})`;
  const lines = [
    `y² = x³ + ${fromHex(a)}x + ${fromHex(b)}`,
    `modulo ${fromHex(p)}`,
    `with ${fromHex(order)} points`,
    `G = ${point(g)}`,
    `H = ${point(h)}`,
  ];
  return (
    <details>
      <summary>The curve</summary>
      <p>The task is to find the number m for which m·G = H.</p>
      <pre>{lines.join('\n')}</pre>
    </details>
  );
}

export function ChallengePanel({
  standing,
  onNews,
}: {
  standing: ChallengeStatus;
  onNews(standing: ChallengeStatus): void;
}): ReactNode {
  const { challenge, points, volunteers, logarithm } = standing;
  const job = useJob();
  const [cores, setCores] = useState(1);
  const [own, setOwn] = useState({ steps: 0, stepsPerSecond: 0 });

  const start = (): void =>
    job.start((hire) => {
      const [before, began] = [own.steps, performance.now()];
      let steps = 0;
      const onReport = (more: number, news: ChallengeStatus): void => {
        steps += more;
        setOwn({ steps: before + steps, stepsPerSecond: (1000 * steps) / (performance.now() - began) });
        onNews(news);
      };
      return Promise.all(
        range(cores).map(() => hire<RhoWorker>(rhoWorker()).walk(challenge, VOLUNTEER, proxy(onReport))),
      );
    });

  // From the checked points, since a volunteer could claim any number of steps.
  const [allSteps, expected] = [points * 2 ** challenge.distinguishedBits, expectedStepsOf(challenge)];
  const statuses = {
    idle: '',
    failed: '',
    done: '',
    running: 'This device is searching.',
    stopped: 'Stopped. The server keeps the points that it was sent.',
  };
  return (
    <section className="panel">
      <h2>
        A challenge of {challenge.bits} bits{' '}
        <span className={logarithm === null ? 'tag' : 'tag tag-success'}>{logarithm === null ? 'Open' : 'Solved'}</span>
      </h2>
      <progress
        aria-label="Steps taken, of those expected"
        value={logarithm === null ? allSteps : expected}
        max={expected}
      />
      <p className="hint small">
        All volunteers have taken {percent(allSteps / expected)} of the {figure(expected)} steps expected. It is a
        matter of luck: {percent(chanceAfter(allSteps, expected))} of challenges fall by this point.
      </p>
      <Facts
        facts={{
          'Points checked': whole(points),
          Volunteers: whole(volunteers),
          'Your steps': figure(own.steps),
          'Your steps a second': own.steps > 0 ? figure(own.stepsPerSecond) : 'None yet',
        }}
      />
      <div role="status">
        {logarithm === null ? (
          <p className="status">{statuses[job.state]}</p>
        ) : (
          <p className="notice notice-success">
            Two walks met, and the key is <span className="code">{String(fromHex(logarithm))}</span>. The server has
            checked it.
          </p>
        )}
      </div>
      {logarithm === null && (
        <>
          <div className="field beside">
            <label htmlFor="cores">Cores to use</label>
            <select
              id="cores"
              value={cores}
              disabled={job.state === 'running'}
              onChange={(event) => setCores(Number(event.target.value))}
            >
              {range(navigator.hardwareConcurrency || 1, 1).map((count) => (
                <option key={count}>{count}</option>
              ))}
            </select>
          </div>
          <StartOrStop job={job} label="Start" onStart={start} />
        </>
      )}
      <Definition challenge={challenge} />
    </section>
  );
}
