import { useEffect, useState, type FormEvent, type ReactNode } from 'react';
import { messageOf } from '@tabella/shared/refusal';
import { LAB_ROUTES, type ChallengeStatus } from '../api.ts';
import { Bits, MIN_BITS, MAX_BITS } from '../rho/challenge.ts';
import { ChallengePanel } from './challenge-panel.tsx';
import { Problem } from './job.tsx';
import { call } from './server.ts';
import { SpeedCheck } from './speed-check.tsx';

const POLL_MS = 1500;

/** Answers overtake each other, and a challenge's count of points only grows. */
function merged(known: ChallengeStatus[] | undefined, fresh: ChallengeStatus[]): ChallengeStatus[] {
  const isNews = ({ challenge }: ChallengeStatus): boolean =>
    !known?.some((each) => each.challenge.id === challenge.id);
  const newer = (old: ChallengeStatus): ChallengeStatus =>
    fresh.find(({ challenge, points }) => challenge.id === old.challenge.id && points > old.points) ?? old;
  return [...fresh.filter(isNews), ...(known ?? []).map(newer)];
}

function NewChallenge({ onMade }: { onMade(standing: ChallengeStatus): void }): ReactNode {
  const [problem, setProblem] = useState('');

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const bits = Bits.safeParse(Number(new FormData(event.currentTarget).get('bits')));
    if (!bits.success) return setProblem(`${bits.error.issues[0]?.message}.`);
    try {
      onMade(await call(LAB_ROUTES.makeChallenge, {}, { bits: bits.data }));
      setProblem('');
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <form className={problem ? 'field field-invalid' : 'field'} onSubmit={submit} noValidate>
      <label htmlFor="bits">Size in bits</label>
      <p className="hint" id="bits-hint">
        From {MIN_BITS} to {MAX_BITS}. Every two bits double the work.
      </p>
      <p className="field-error" id="bits-problem" role="alert" hidden={!problem}>
        {problem}
      </p>
      <div className="beside">
        <input
          id="bits"
          name="bits"
          inputMode="numeric"
          defaultValue={52}
          aria-invalid={problem !== ''}
          aria-describedby="bits-hint bits-problem"
        />
        <button className="button button-secondary">Make a challenge</button>
      </div>
    </form>
  );
}

export function StrengthPage(): ReactNode {
  const [standings, setStandings] = useState<ChallengeStatus[]>();
  const [chosenId, setChosenId] = useState<string>();
  const [lost, setLost] = useState(false);
  const learn = (standing: ChallengeStatus): void => setStandings((known) => merged(known, [standing]));

  useEffect(() => {
    const poll = (): Promise<void> =>
      call(LAB_ROUTES.challenges, {}).then(
        (fresh) => {
          setStandings((known) => merged(known, fresh));
          setChosenId((id) => id ?? (fresh.find(({ logarithm }) => logarithm === null) ?? fresh[0])?.challenge.id);
          setLost(false);
        },
        () => setLost(true),
      );
    void poll();
    const timer = setInterval(poll, POLL_MS);
    return () => clearInterval(timer);
  }, []);

  const chosen = standings?.find(({ challenge }) => challenge.id === chosenId);
  return (
    <>
      <h1>How far is an elliptic curve from being broken?</h1>
      <p className="lead">
        Lend this device to the best attack that is known without a quantum computer, Pollard's rho. Its target is a
        small practice key that the lab drew at random. Nobody knows the answer, not even the lab.
      </p>
      {lost && (
        <Problem>The lab's server cannot be reached. The work goes on when it is back, and no point is lost.</Problem>
      )}
      {chosen && <ChallengePanel key={chosen.challenge.id} standing={chosen} onNews={learn} />}
      <section>
        <h2>Another challenge</h2>
        {standings && standings.length > 1 && (
          <div className="field">
            <label htmlFor="challenge">Challenge to show</label>
            <select id="challenge" value={chosenId} onChange={(event) => setChosenId(event.target.value)}>
              {standings.map(({ challenge: { id, bits }, logarithm }) => (
                <option key={id} value={id}>
                  {bits} bits, {logarithm === null ? 'open' : 'solved'} ({id.slice(0, 4)})
                </option>
              ))}
            </select>
          </div>
        )}
        <NewChallenge
          onMade={(made) => {
            learn(made);
            setChosenId(made.challenge.id);
            scrollTo(0, 0);
          }}
        />
      </section>
      <SpeedCheck />
    </>
  );
}
