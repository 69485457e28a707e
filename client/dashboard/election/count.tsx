import { useState, type ReactNode } from 'react';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import type { ConsentSubject } from '@tabella/shared/board/entries';
import { consentsToOpen, countProgress } from '@tabella/shared/board/progress';
import type { ElectionStatus } from '@tabella/shared/board/status';
import { CountProgress } from '../../results/index.ts';
import { useElectionText } from '../../ui/index.ts';
import { call } from '../api.ts';
import { Confirm } from '../parts/confirm.tsx';
import { LongList } from '../parts/facts.tsx';
import { counted, duration } from '../parts/words.ts';
import { Now, type StageProps } from './now.tsx';
import { consentNeeded } from './stages.ts';
import { millisecondsLeft, withReading, type Reading } from './time-left.ts';

const CONSENTS: Record<
  Exclude<ConsentSubject, 'weak-safeguards'>,
  Record<'title' | 'why' | 'label' | 'confirm' | 'effect', string>
> = {
  'small-lists': {
    title: 'Few ballots to hide among',
    why: 'A vote is hidden only among the others that it is mixed with. With so few, the result may show how someone voted, so the count waits for consent.',
    label: 'Consent to decrypting',
    confirm: 'Yes, decrypt them',
    effect: 'The ballots are then decrypted and published without names. Anyone who knows who voted may work out how.',
  },
  'without-registrar': {
    title: 'The registrar has not signed off',
    why: 'The registrar confirms that the board holds all its cards and revocations. It is best to bring it back: the count then goes on by itself.',
    label: 'Count without the registrar',
    confirm: 'Yes, count without it',
    effect: 'The record will then not prove that only eligible voters voted, and every verifier will say so.',
  },
};

function SmallLists({ status: { lists, onions, manifest } }: { status: ElectionStatus }): ReactNode {
  const say = useElectionText();
  const named = [
    ...lists.map((list) => ({
      ...list,
      id: list.contest,
      title: manifest.contests.find(({ id }) => id === list.contest)?.title,
    })),
    ...(onions?.lists ?? []).map((list) => ({
      ...list,
      id: list.style,
      title:
        manifest.styles.find(({ id }) => id === list.style)?.name ??
        (manifest.styles.length === 1 ? manifest.title : undefined),
    })),
  ];
  return (
    <LongList items={named.filter(({ small }) => small)}>
      {({ id: name, title, unit, ballots }) => {
        const place = manifest.units.find(({ id }) => id === unit)?.name;
        return (
          <>
            <strong>{counted(ballots, 'ballot')}</strong> in “<bdi>{title ? say(title) : name}</bdi>”
            {unit && <bdi> ({place ? say(place) : unit})</bdi>}
          </>
        );
      }}
    </LongList>
  );
}

function TimeLeft({ status, now }: { status: ElectionStatus; now: number }): ReactNode {
  const [readings, setReadings] = useState<readonly Reading[]>([]);
  const [done, total] = countProgress(status);
  const latest =
    status.phase === 'counting' && total > 0 ? withReading(readings, { at: now, share: done / total }) : readings;
  if (latest !== readings) setReadings(latest);
  const left = millisecondsLeft(latest, now);
  return (
    <p>
      <strong>Time left:</strong>{' '}
      {left === undefined ? 'not known yet' : left < 60_000 ? 'under a minute' : `about ${duration(left)}`}.
    </p>
  );
}

export function CountStage({ oversight, now }: StageProps & { now: number }): ReactNode {
  const { status } = oversight;
  const subject = status.manifest.oneMachine ? consentNeeded(oversight, now) : undefined;
  const consent = subject && CONSENTS[subject];
  return (
    <Now
      caption={consent ? 'Your decision' : 'Under way'}
      title={consent?.title ?? `Counting ${counted(status.ballots, 'ballot')}`}
    >
      {subject && consent ? (
        <>
          <p>{consent.why}</p>
          {subject === 'small-lists' && <SmallLists status={status} />}
          <div className="actions">
            <Confirm
              key={subject}
              label={consent.label}
              variant={subject === 'small-lists' ? 'primary' : 'secondary'}
              title={`${consent.label}?`}
              confirm={consent.confirm}
              danger
              run={async () => {
                for (const body of subject === 'small-lists' ? consentsToOpen(status) : [{ subject }])
                  await call(OFFICIAL_ROUTES.consent, { election: status.id }, body);
              }}
            >
              <p>{consent.effect}</p>
              <p>Your consent goes on the public board and cannot be withdrawn.</p>
            </Confirm>
          </div>
        </>
      ) : (
        <p>
          {status.onions
            ? 'Auditors and guardians mix the ballots so that none can be traced. Trip wires among them catch a cheat before any vote is opened.'
            : 'The guardians shuffle the ballots so that none can be traced, then decrypt them together. Each step is proven.'}
        </p>
      )}
      {!consent && <TimeLeft status={status} now={now} />}
      <CountProgress status={status} />
    </Now>
  );
}
