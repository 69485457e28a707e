import { refuse, type Refusal } from '../refusal.ts';
import type { EntryOf, EntryType } from './entries.ts';
import type { BoardState } from './state.ts';

export interface EntrySource {
  readonly text: string;
  /** The content of the blob that `foldedBlobOf` names, if it names one. */
  readonly blob?: Uint8Array | undefined;
}

/** Folds one type of entry. A step that refuses has changed nothing. */
export type Step<Type extends EntryType> = (
  state: BoardState,
  entry: EntryOf<Type>,
  source: EntrySource,
) => Refusal | undefined;

export type Steps<Types extends EntryType> = { readonly [Type in Types]: Step<Type> };

export function outOfTurn(message: string): Refusal {
  return refuse('out-of-turn', message);
}
