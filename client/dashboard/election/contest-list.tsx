import type { ReactNode } from 'react';
import { candidatesOf, countingMethodOf, slateOf, type Contest } from '@tabella/shared/contests/contest';
import type { Definition } from '@tabella/shared/election/definition';
import { formsOf } from '../../contests/forms.ts';
import { useWording } from '../../texts/results.ts';
import { ElectionText } from '../../ui/index.ts';
import { counted } from '../parts/words.ts';
import { describeBasis, describeConditions } from '../status/roll-terms.ts';

function rulesOf(contest: Contest, weighted: boolean): (string | false)[] {
  const { seats, writeIns } = slateOf(contest);
  return [
    seats > 0 && counted(seats, 'seat'),
    writeIns > 0 && counted(writeIns, 'write-in'),
    ...(formsOf(contest).briefRules?.(contest) ?? []),
    weighted && describeBasis(contest.by),
    weighted && 'quorumBy' in contest && `turnout ${describeBasis(contest.quorumBy ?? contest.by)}`,
    contest.eligible !== undefined && describeConditions(contest.eligible),
  ];
}

const MAX_NAMES_IN_VIEW = 12;

export function ContestList({
  contests,
  weighted = false,
}: Pick<Definition, 'contests'> & { weighted?: boolean }): ReactNode {
  const { t } = useWording();
  return (
    <ol className="contest-list">
      {contests.map((contest) => {
        const method = t(`method.${countingMethodOf(contest)}`);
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
            <p className="muted small">{[method, ...rulesOf(contest, weighted)].filter(Boolean).join(' · ')}</p>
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
