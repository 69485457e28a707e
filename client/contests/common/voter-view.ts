import type { ReactNode } from 'react';
import type { Marks } from '@tabella/shared/contests/common/marks';
import type { Key } from '../../texts/voter.ts';

export interface InputProps<Contest, Choice> {
  contest: Contest;
  /** Undefined until the voter touches the contest: nothing is preselected, not even the blank. */
  choice: Choice | undefined;
  onChange(choice: Choice): void;
  /** The voter has tried to go on, so what is unfinished is now a fault. */
  showFaults: boolean;
}

/** Of the first field at fault, for the page's list of problems. */
export const FAULTY_FIELD_ID = 'faulty-field';

/** A kind of contest on the voter's pages. */
export interface BallotPaperView<Contest, Choice> {
  Input(props: InputProps<Contest, Choice>): ReactNode;
  /** Of marks that are not all blank. */
  Review(props: { contest: Contest; marks: Marks }): ReactNode;
  /** Whether the card has a section for each field. Otherwise a field's heading stands beside its code. */
  readonly hasCodeSections: boolean;
  /** For an input that lets a choice be unfinished: the message that says what to mend. */
  faultIn?(choice: Choice): Key | undefined;
}
