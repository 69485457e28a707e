import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { FIRST_ROLL } from '@tabella/shared/api/official';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { allowsPaper } from '@tabella/shared/election/roll-rules';
import { useMay } from '../api.ts';
import { LongList } from '../parts/facts.tsx';
import { counted, number } from '../parts/words.ts';
import { lateVotersPath, votersPath } from '../paths.ts';
import type { StageProps } from '../status/now.tsx';
import { stageOf, type CardDelivery } from '../status/stages.ts';
import { BatchProgress } from './cards.tsx';

/** By the start of a change's id. */
const KINDS: Record<string, string> = {
  [FIRST_ROLL]: 'First roll',
  replace: 'Replacement',
  reinstate: 'Reinstated',
  asked: 'At a voter’s request',
  paper: 'Struck off for voting on paper',
};

function titleOf({ id, stage, cards, issued }: CardDelivery): string {
  const kind = KINDS[id.replace(/-.*/, '')];
  if (cards === 0) return kind ?? 'Struck off';
  return `${kind ?? 'Late voters'}: ${counted(stage === 'ready' || stage === 'erased' ? issued : cards, 'card')}`;
}

function tagOf({ stage, issued, cards, remarks }: CardDelivery): [text: string, tone: string] {
  if (stage === 'needs-consent') return ['Needs approval', 'warning'];
  if (stage === 'issuing') return ['Under way', 'info'];
  if (stage === 'ready' && issued > 0) return ['To deliver', 'warning'];
  if (remarks.length > 0) return ['See the remarks', 'neutral'];
  return [cards > 0 ? 'Delivered' : 'Done', 'success'];
}

function Batches({ status, batches }: { status: ElectionStatus; batches: readonly CardDelivery[] }): ReactNode {
  const panel = (batch: CardDelivery): ReactNode => {
    const [text, tone] = tagOf(batch);
    return (
      <div key={batch.id} className="panel batch" role="group" aria-labelledby={`batch-${batch.id}`}>
        <div className="title-row">
          <h3 id={`batch-${batch.id}`}>{titleOf(batch)}</h3>
          <span className={`tag tag-${tone}`}>{text}</span>
        </div>
        <BatchProgress status={status} batch={batch} />
      </div>
    );
  };
  return (
    batches.length > 0 && (
      <LongList className="plain" items={batches}>
        {panel}
      </LongList>
    )
  );
}

export function RollChanges({ oversight }: StageProps): ReactNode {
  const { status, issuing } = oversight;
  const mayAct = useMay('official');
  const shownAbove = stageOf(oversight) === 'Cards' ? FIRST_ROLL : undefined;
  const batches = issuing?.changes.filter(({ id }) => id !== shownAbove).reverse() ?? [];
  const isDone = (batch: CardDelivery): boolean => tagOf(batch)[1] === 'success';
  const done = batches.filter(isDone);
  return (
    <section aria-labelledby="roll">
      <h2 id="roll">Voters and cards</h2>
      <p role="status">
        {counted(status.cards.live, 'live card')}, {number(status.cards.revoked)} revoked. The public board shows both
        numbers, and no names.
      </p>
      {mayAct && (
        <>
          <p>
            In the list of voters you can see who has voted, replace lost cards, and{' '}
            {allowsPaper(status.manifest) ? 'mark someone who votes on paper' : 'strike someone off'}.
          </p>
          <div className="actions">
            <Link className="button button-secondary" to={votersPath(status.id)}>
              Find a voter
            </Link>
            <Link className="button button-secondary" to={lateVotersPath(status.id)}>
              Add late voters
            </Link>
          </div>
        </>
      )}
      {!issuing && <p>The registrar does not answer, so its cards cannot be listed or changed for now.</p>}
      <Batches status={status} batches={batches.filter((batch) => !isDone(batch))} />
      {done.length > 0 && (
        <details>
          <summary>Done: {counted(done.length, 'change')} to the roll</summary>
          <Batches status={status} batches={done} />
        </details>
      )}
    </section>
  );
}
