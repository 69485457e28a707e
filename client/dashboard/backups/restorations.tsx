import type { ReactNode } from 'react';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { restoredTooLate } from '@tabella/shared/board/restorations';
import { Notice, useDates } from '../../ui/index.ts';
import { listed } from '../parts/words.ts';
import { cardWord } from '../status/terms.ts';

function WhatFollows({ status }: { status: ElectionStatus }): ReactNode {
  const tooLate = restoredTooLate(status);
  if (status.closedAt) {
    return (
      <p>
        {tooLate
          ? 'No time was left to cast them again, so they are missing from the count.'
          : 'They count only if their voters voted again.'}{' '}
        The public record shows this.
      </p>
    );
  }
  return (
    <>
      <p>
        Tell the voters: whoever voted in that time must vote again, with the same {cardWord(status.manifest)}. The
        public page says so.
      </p>
      {tooLate && (
        <p>
          <strong>They have no time left for that, so the count waits for you.</strong> Extend voting, or close it and
          count without those votes. If this election was already counted before the restore, do neither: two counts of
          nearly the same ballots give away the votes that differ.
        </p>
      )}
    </>
  );
}

/** For an election's page. Shows nothing unless a restore has set the election back. */
export function Restorations({ status }: { status: ElectionStatus }): ReactNode {
  const date = useDates(status.manifest.timeZone);
  const spans = status.restorations.map(({ backupAt, at }) => `between ${date(backupAt)} and ${date(at)}`);
  return (
    spans.length > 0 && (
      <Notice tone="warning" title="This election was restored from a backup">
        <p>Any votes that were cast {listed(spans)} were lost.</p>
        <WhatFollows status={status} />
      </Notice>
    )
  );
}
