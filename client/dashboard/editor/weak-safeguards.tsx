import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { describeWeakness, MAX_SAFE_LIST_SIZE, SAFE_LIST_SIZE, type Weakness } from '@tabella/shared/format/safeguards';
import { Notice } from '../../ui/index.ts';
import { draftPath } from '../paths.ts';
import { useEditing } from './editing.ts';
import { fieldId, type EditorStep } from './problems.ts';
import { guardiansIn } from './quorum.ts';
import { weaknessesIn } from './settings.ts';

type Setting = 'minimumListSize' | 'quorum' | 'tripWires' | 'paper' | 'keepStruckOff';

const REMEDIES: Record<Weakness['kind'], [step: EditorStep, setting: Setting, words: string]> = {
  'list-size': ['groups', 'minimumListSize', `Make it ${SAFE_LIST_SIZE} or more`],
  'high-list-size': ['groups', 'minimumListSize', `Make it ${MAX_SAFE_LIST_SIZE} or less`],
  guardians: ['security', 'quorum', 'Require more guardians'],
  'trip-wires': ['security', 'tripWires', 'Use the proposed number'],
  'trip-wires-per-ballot': ['security', 'tripWires', 'Use the proposed number'],
  'paper-without-card': ['voters', 'paper', 'Put every voter on the roll instead'],
  'struck-off': ['voters', 'keepStruckOff', 'Let them still count'],
};

function Consequence(): ReactNode {
  const { draft, installation } = useEditing();
  if (draft.invitedGuardians !== undefined)
    return <p>Each guardian must accept it on the call, and the public record shows the setting.</p>;
  return (
    <p>
      No keys are made until{' '}
      {installation.oneMachine
        ? 'you consent on the election’s page'
        : 'each guardian’s and auditor’s operator consents'}
      , and the public record shows the setting.
    </p>
  );
}

/** Beside the field that causes it. */
export function WeakSetting({ setting }: { setting: Setting }): ReactNode {
  const own = weaknessesIn(useEditing()).filter(({ kind }) => REMEDIES[kind][1] === setting);
  return (
    <div role="status">
      {own.length > 0 && (
        <Notice tone="warning" title="This is a weak safeguard">
          <p>{own.map(describeWeakness).join(' ')}</p>
          <Consequence />
        </Notice>
      )}
    </div>
  );
}

/** Each with a link to the field that mends it. */
export function WeakSafeguards({ weaknesses }: { weaknesses: readonly Weakness[] }): ReactNode {
  const { session, draft, installation } = useEditing();
  return (
    <>
      <ul>
        {weaknesses.map((weakness) => {
          const [usualStep, setting, words] = REMEDIES[weakness.kind];
          const step = setting === 'quorum' && draft.invitedGuardians ? 'voting' : usualStep;
          return (
            <li key={weakness.kind}>
              {describeWeakness(weakness)}{' '}
              {setting === 'quorum' && !draft.invitedGuardians && guardiansIn(installation) === 1 ? (
                'Have Tabella installed with more guardians.'
              ) : (
                <Link to={`${draftPath(session.id, step)}#${fieldId([setting])}`}>{words}</Link>
              )}
            </li>
          );
        })}
      </ul>
      <Consequence />
    </>
  );
}
