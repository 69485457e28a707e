import type { ReactNode } from 'react';
import { candidatesOf, writeInCount, type Contest } from '@tabella/shared/contests/contest';
import type { Definition } from '@tabella/shared/election/definition';
import { useWording } from '../../results/wording.ts';
import { ElectionText } from '../../ui/index.ts';
import { counted } from '../parts/words.ts';

function rulesOf(contest: Contest): (string | false | undefined)[] {
  if (contest.kind === 'referendum') {
    const { majority, threshold, quorum } = contest;
    return [`${majority} majority${threshold ? ` of ${threshold}` : ''}`, quorum && `turnout of at least ${quorum}`];
  }
  const writeIns = writeInCount(contest);
  return ['seats' in contest && counted(contest.seats, 'seat'), writeIns > 0 && counted(writeIns, 'write-in')];
}

const MAX_NAMES_IN_VIEW = 12;

export function ContestList({ contests }: Pick<Definition, 'contests'>): ReactNode {
  const { t } = useWording();
  return (
    <ol className="contest-list">
      {contests.map((contest) => {
        const method = t(`method.${'method' in contest ? contest.method : contest.kind}`);
        const candidates = candidatesOf(contest);
        const names = (
          <ul className="names">
            {candidates.map(({ id, name }) => (
              <li key={id}>
                <ElectionText text={name} />
              </li>
            ))}
          </ul>
        );
        return (
          <li key={contest.id}>
            <strong>
              <ElectionText text={contest.title} />
            </strong>
            <p className="muted small">{[method, ...rulesOf(contest)].filter(Boolean).join(' · ')}</p>
            {candidates.length > MAX_NAMES_IN_VIEW ? (
              <details>
                <summary>{counted(candidates.length, 'candidate')}</summary>
                {names}
              </details>
            ) : (
              candidates.length > 0 && names
            )}
          </li>
        );
      })}
    </ol>
  );
}
