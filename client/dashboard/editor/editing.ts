/** What every step of the editor works with. */
import { createContext, useContext } from 'react';
import type { RollSummary } from '@tabella/shared/api/drafts';
import type { InvitedGuardian } from '@tabella/shared/api/guardians';
import type { Installation } from '@tabella/shared/api/official';
import type { Draft, DraftContest } from '@tabella/shared/drafts/draft';
import type { Definition } from '@tabella/shared/election/definition';
import { present } from '@tabella/shared/lists';
import type { DraftSession } from './draft-session.ts';
import {
  fieldId,
  STEPS,
  type DraftProblem,
  type EditorStep,
  type FieldPath,
  type SignOnReadiness,
} from './problems.ts';
import type { RollFit } from './roll-fit.ts';

export interface Editing {
  readonly session: DraftSession;
  readonly draft: Draft;
  /** Undefined while the draft has a fault. */
  readonly definition: Definition | undefined;
  /** Null without one, and undefined while the registrar has not answered. */
  readonly roll: RollSummary | null | undefined;
  readonly fit: RollFit;
  /** Undefined until the server has answered. */
  readonly invitations: readonly InvitedGuardian[] | undefined;
  /** Asked only for a vote by sign-on. */
  readonly signOn: SignOnReadiness | undefined;
  readonly rehearsal: string | null;
  readonly installation: Installation;
  /** Whether two exist, so that the election would need both. */
  readonly twoOfficials: boolean;
  readonly problems: readonly DraftProblem[];
  /** Whether fields that are merely empty show their error yet. */
  readonly strict: boolean;
  change(edit: (draft: Draft) => void): void;
}

export const EditingContext = createContext<Editing | undefined>(undefined);

export const useEditing = (): Editing => present(useContext(EditingContext), 'the draft');

/** The `id` and `error` of the field at a path. */
export function useFields(): (path: FieldPath, empty?: boolean) => { id: string; error: string | undefined } {
  const { problems, strict } = useEditing();
  return (path, empty = false) => {
    const id = fieldId(path);
    return { id, error: empty && !strict ? undefined : problems.find(({ field }) => field === id)?.message };
  };
}

/** Once React has drawn it. */
export function focusSoon(id: string): void {
  setTimeout(() => document.getElementById(id)?.focus());
}

export const titleOf = (
  { title }: Pick<DraftContest, 'title'>,
  [language = '']: readonly string[],
  otherwise: string,
): string => title[language]?.trim() || otherwise;

/** Undefined without a roll, and until the registrar has sent what it takes to know. */
export function votersOfContest({ draft, roll, fit }: Editing, index: number): number | undefined {
  const isForAll = draft.styles.length < 2 && !draft.contests[index]?.eligible?.length;
  return fit.electorates?.[index]?.length ?? (isForAll ? roll?.voters : undefined);
}

/** The step about weights is there only for a roll or a draft that has to do with them. */
export const stepsOf = ({ roll, problems }: Editing): EditorStep[] =>
  (Object.keys(STEPS) as EditorStep[]).filter(
    (step) => step !== 'weights' || roll?.weighted || problems.some((problem) => problem.step === step),
  );
