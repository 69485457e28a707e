/** What the second device's pages share, whichever way the ballot was cast. */
import type { ReactNode } from 'react';
import type { OpenedContest } from '@tabella/shared/voting/checked-card';
import { MarksSummary } from '../contests/voter-views.tsx';
import { useAuditT } from '../texts/voter.ts';
import { ElectionText } from '../ui/index.ts';
import { Grouped } from './codes.tsx';

export function CodeList({ codes }: { codes: readonly (readonly [name: string, value: string])[] }): ReactNode {
  return (
    <dl className="summary">
      {codes.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Grouped value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function OpenedContests({ contests }: { contests: readonly OpenedContest[] }): ReactNode {
  const t = useAuditT();
  return contests.map(({ contest, marks }) => (
    <section key={contest.id} className="reviewed">
      <header>
        <ElectionText as="h2" text={contest.title} />
      </header>
      {marks ? <MarksSummary contest={contest} marks={marks} /> : <p className="field-error">{t('check.invalid')}</p>}
    </section>
  ));
}
