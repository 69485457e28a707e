import type { ReactNode } from 'react';
import type { StageProps } from '../election/now.tsx';
import { RollChanges } from '../election/roll-changes.tsx';
import { EmailSection } from '../mail/email-section.tsx';
import { EraseRoll } from './erase-roll.tsx';
import { isRollOpen } from './queries.ts';
import { TurnoutSection } from './turnout.tsx';
import './voters.css';

/** The registrar's part of an election's page. */
export function VoterSections({ oversight }: StageProps): ReactNode {
  const { status } = oversight;
  return isRollOpen(status) ? (
    <>
      <RollChanges oversight={oversight} />
      <EmailSection status={status} />
      <TurnoutSection oversight={oversight} />
    </>
  ) : (
    <>
      <TurnoutSection oversight={oversight} />
      <EraseRoll oversight={oversight} />
    </>
  );
}
