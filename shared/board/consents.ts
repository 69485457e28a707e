/** What waits for consent. In one-machine mode officials give it on the board; elsewhere each operator does, at home. */
import type { Manifest } from '../election/manifest.ts';
import { needsSafeguardConsent } from '../election/safeguards.ts';
import type { ConsentSubject } from './entries.ts';
import type { BoardState, BoxList } from './state.ts';

/** Version 1 leaves even this to the guardians, and its boards stand whatever they did. */
const boardDecides = ({ version, oneMachine }: Manifest): boolean => version > 1 && oneMachine;

/** Takes a board's state or its status. */
export function awaitsSafeguardConsent(board: { manifest: Manifest; consents: Iterable<ConsentSubject> }): boolean {
  const { manifest, consents } = board;
  return boardDecides(manifest) && needsSafeguardConsent(manifest) && ![...consents].includes('weak-safeguards');
}

/** A small list to whose opening the board shows no consent. */
export function lacksConsent({ consents }: BoardState, { small, decision }: BoxList): boolean {
  return small && decision !== 'consented' && !consents.has('small-lists');
}

/** The board takes no entry that opens it. */
export function awaitsOfficials(state: BoardState, list: BoxList): boolean {
  return boardDecides(state.manifest) && lacksConsent(state, list);
}
