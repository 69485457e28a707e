import type { ReactNode } from 'react';
import type { Marks } from '@tabella/shared/contests/common/marks';
import type { Contest } from '@tabella/shared/contests/contest';
import { describeFields } from '@tabella/shared/contests/labels';
import { at } from '@tabella/shared/lists';
import { FieldHeading, OptionLabel, useElectionDirection } from './labels.tsx';

/** The chosen options, each under its field's heading. */
export function Picks({ contest, marks }: { contest: Contest; marks: Marks }): ReactNode {
  const picks = describeFields(contest).flatMap(({ heading, options }, field) =>
    at(marks.fields, field)
      .map((option) => ({ heading, label: at(options, option) }))
      .filter(({ label }) => label.type !== 'blank' || heading?.type === 'candidate'),
  );
  return (
    <ul className="picks" dir={useElectionDirection()}>
      {picks.map(({ heading, label }, index) => (
        <li key={index} className={heading ? `pick-${heading.type}` : undefined}>
          {heading && (
            <span className={heading.type === 'rank' ? 'muted' : undefined}>
              <FieldHeading heading={heading} />
            </span>
          )}
          <span className="name">
            <OptionLabel label={label} />
            {label.type === 'write-in' && marks.writeIns.length > 0 && (
              <>
                : <bdi>{marks.writeIns[(label.number ?? 1) - 1]}</bdi>
              </>
            )}
          </span>
        </li>
      ))}
    </ul>
  );
}
