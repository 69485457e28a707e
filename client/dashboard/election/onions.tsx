/** What an official sees only in an election with onions. */
import type { ReactNode } from 'react';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { auditorsOf, authorityOf } from '@tabella/shared/election/manifest';
import { CeremonyProgress, CountProgress } from '../../results/index.ts';
import { Notice } from '../../ui/index.ts';
import { Fact } from '../parts/facts.tsx';
import { counted, listed } from '../parts/words.ts';
import { Now } from '../status/now.tsx';

interface Props {
  readonly status: ElectionStatus;
}

const nameOf = ({ manifest }: ElectionStatus, id: string): string => authorityOf(manifest, id)?.name ?? id;

export function MissingDrills({ status }: Props): ReactNode {
  const awaited = status.phase === 'ready' ? (status.onions?.awaited ?? []) : [];
  if (awaited.length === 0) return null;
  return (
    <Notice tone="warning" title="Voting cannot open before every backup drill has passed">
      <p>
        Still missing: <bdi>{listed(awaited.map((id) => nameOf(status, id)))}</bdi>.
      </p>
      <CeremonyProgress status={status} />
    </Notice>
  );
}

export function StoppedCount({ status }: Props): ReactNode {
  const failure = status.onions?.failure;
  if (!failure) return null;
  return (
    <Now caption="Stopped" title="The audit stopped the count">
      <Notice tone="error" title="This election will have no result">
        <p>
          {failure.raisedBy ? (
            <>
              <bdi>{nameOf(status, failure.raisedBy)}</bdi> found this
            </>
          ) : (
            'The board shows this'
          )}{' '}
          in the work of <bdi>{nameOf(status, failure.accused)}</bdi>: “<bdi>{failure.reason}</bdi>”
        </p>
        <p>
          <a href={`/e/${status.id}/verify`}>Verify the record</a> to see who is at fault, and keep it as evidence. Then
          hold the election again without that party.
        </p>
      </Notice>
      <CountProgress status={status} />
    </Now>
  );
}

export function OnionFacts({ status: { manifest } }: Props): ReactNode {
  const { authorities, tripWires = 0, tripWiresPerBallot, kem, oneMachine } = manifest;
  const parties = [
    counted(authorities.guardians.length, 'guardian'),
    counted(auditorsOf(authorities).length, 'auditor'),
  ];
  return (
    <>
      <Fact name="Suite">
        {manifest.suite}, on {kem}, with {counted(tripWires, 'trip wire')} from each auditor for each list
        {tripWiresPerBallot ? ', and more if late voters add ballots' : ''}
      </Fact>
      <Fact name={listed(parties)}>
        The count needs all of them.{' '}
        {oneMachine
          ? 'All run on one machine, so its owner holds every role.'
          : 'Votes stay secret if one guardian and one auditor are honest.'}
      </Fact>
    </>
  );
}
