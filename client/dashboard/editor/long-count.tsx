import type { ReactNode } from 'react';
import { estimateVisit, VISIT_COMMAND } from '@tabella/shared/casting/link/visit-estimate';
import { contestOf } from '@tabella/shared/drafts/to-definition';
import { Notice } from '../../ui/index.ts';
import { counted, duration } from '../parts/words.ts';
import { useEditing, votersOfContest } from './editing.ts';
import { suiteSettingsOf } from './settings.ts';

/** Said before guardians agree to serve, from the contests that are complete so far. */
export function LongCount(): ReactNode {
  const editing = useEditing();
  const { draft, roll } = editing;
  const contests = draft.contests.flatMap((contest) => contestOf(contest, draft.languages) ?? []);
  if (draft.invitedGuardians === undefined || !roll || contests.length === 0) return null;
  const sizes = new Map(draft.contests.map(({ id }, index) => [id, votersOfContest(editing, index)]));
  const { seconds, fitsBrowser } = estimateVisit({
    contests,
    voters: roll.voters,
    quorum: suiteSettingsOf(editing).quorum,
    votersOf: ({ id }) => sizes.get(id) ?? roll.voters,
  });
  if (fitsBrowser) return null;
  return (
    <Notice tone="warning" title="This election is too large to count in a browser">
      <p>
        If all {counted(roll.voters, 'voter')} vote, a guardian’s page would work for about {duration(1000 * seconds)},
        and might run out of memory. Choose guardians who can install Tabella, and count on the command line with the
        same key file: <code>{VISIT_COMMAND}</code>. The call still works in a browser.
      </p>
    </Notice>
  );
}
