import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { FIRST_ROLL } from '@tabella/shared/api/official';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { Notice } from '../../ui/index.ts';
import { counted, number } from '../parts/words.ts';
import { votersPath } from '../paths.ts';
import { pendingIn, useMail } from '../roll/queries.ts';

/** Voting is open before the last email has left, and nobody can vote without theirs. */
export function LinksGoingOut({ status }: { status: ElectionStatus }): ReactNode {
  const mail = useMail(status);
  const letters = mail?.cards.find(({ change }) => change === FIRST_ROLL)?.letters;
  if (!mail || !letters) return null;
  const pending = pendingIn(letters);
  return (
    <>
      {pending > 0 && (
        <Notice
          tone={mail.trouble ? 'warning' : 'info'}
          title={`${counted(pending, 'link has', 'links have')} yet to go out by email`}
        >
          <p>{mail.trouble ?? `${number(letters.sent)} sent so far. Sending goes on if you close this page.`}</p>
        </Notice>
      )}
      {letters.failed > 0 && (
        <Notice tone="warning" title={`${counted(letters.failed, 'link')} could not be emailed`}>
          <p>
            <Link to={`${votersPath(status.id)}?show=undelivered`}>See whose, and why</Link>
          </p>
        </Notice>
      )}
    </>
  );
}
