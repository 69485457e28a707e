import type { ReactNode } from 'react';
import { BACKUP_ROUTES, type AfterRestore as Standing } from '@tabella/shared/api/backups';
import { Notice } from '../../ui/index.ts';
import { call, useInstallation } from '../api.ts';
import { Confirm } from '../parts/confirm.tsx';
import { listed } from '../parts/words.ts';
import { changing, useAfterRestore } from './queries.ts';

function CatchingUp({ election, title, waitsFor, fault }: Standing['boards'][number]): ReactNode {
  return (
    <Notice tone="warning" title={<bdi>{`“${title}” is catching up`}</bdi>}>
      <p>
        The server was restored, and takes back what it lost from the other parties. The election is paused until it
        has.
        {waitsFor.length > 0 && <strong> It waits for {listed(waitsFor)}.</strong>} {fault}
      </p>
      {waitsFor.length > 0 && (
        <Confirm
          label="Go on without them"
          title={`Go on without ${listed(waitsFor)}?`}
          confirm="Go on"
          danger
          run={() => changing(call(BACKUP_ROUTES.goOnWithout, { election }, {}))}
        >
          <p>
            Do this only if they cannot be brought back. No vote that showed its finalisation code is lost. But if one
            of them holds an entry that nobody else has, it will refuse this board for good, and name the server.
          </p>
        </Confirm>
      )}
    </Notice>
  );
}

function Restored({ names }: { names: string[] }): ReactNode {
  const oneMachine = useInstallation().data?.oneMachine;
  return (
    <Notice tone="warning" title="Restored guardians wait for consent">
      <p>
        {listed(names)} may have forgotten what {names.length === 1 ? 'it' : 'they'} promised. Until they have consent
        they decrypt, but take no votes and begin no count.{' '}
        {oneMachine === false && 'Each operator gives it on their own machine.'}
      </p>
      {oneMachine && (
        <Confirm
          label="Let them go on"
          title="Let the restored guardians go on?"
          confirm="Let them go on"
          danger
          run={() => changing(call(BACKUP_ROUTES.resume, {}, {}))}
        >
          <p>If the whole machine was restored, votes cast after the backup are lost. Before you go on:</p>
          <ul>
            <li>Make sure that the old installation never runs again.</li>
            <li>
              Tell the voters. Whoever no longer finds their tracker on the board can vote again with the same card.
            </li>
            <li>Extend voting if they need more time.</li>
            <li>Repeat the changes that were made to the roll since, and replace the cards that were not delivered.</li>
            <li>
              Do not go on with an election that was counted after the backup: two counts of nearly the same ballots
              give away the votes that differ.
            </li>
          </ul>
        </Confirm>
      )}
    </Notice>
  );
}

/** Shows nothing unless something waits after a restore. */
export function AfterRestore(): ReactNode {
  const { boards = [], parties = [] } = useAfterRestore().data ?? {};
  return (
    <>
      {boards.map((board) => (
        <CatchingUp key={board.election} {...board} />
      ))}
      {parties.length > 0 && <Restored names={parties} />}
    </>
  );
}
