/** What waits for consent: that of officials in one-machine mode, and elsewhere that of the parties' operators. */
import type { Manifest } from '../election/manifest.ts';
import { needsSafeguardConsent } from '../format/safeguards.ts';
import type { ConsentSubject } from './entries.ts';
import { isWithheld, type BoardState, type BoxList } from './state.ts';

/** Takes a board's state or its status. */
export function awaitsSafeguardConsent(board: { manifest: Manifest; consents: Iterable<ConsentSubject> }): boolean {
  const { manifest, consents } = board;
  return (
    manifest.version > 1 &&
    manifest.oneMachine &&
    needsSafeguardConsent(manifest) &&
    ![...consents].includes('weak-safeguards')
  );
}

/** A small list to whose opening the board shows no consent. */
export function lacksConsent({ consents }: BoardState, { small, decision }: BoxList): boolean {
  return small && decision !== 'consented' && !consents.has('small-lists');
}

/** The board takes no entry that opens it. Version 1 leaves that to each guardian. */
export function isKeptShut(state: BoardState, list: BoxList): boolean {
  return state.manifest.version > 1 && lacksConsent(state, list);
}

/**
 * The server alone could withhold a list on one fork of the board, and have it opened on another. Any two quorums share
 * an honest guardian, so once a quorum has confirmed, it was opened on none.
 */
export function isWithheldForGood({ manifest }: BoardState, list: BoxList): boolean {
  return isWithheld(list) && list.keptShutBy.size >= manifest.quorum;
}

export type ListAnswer = 'list-consent' | 'withheld-confirmation';

/** The entry about a small list that the board would take from this guardian. */
export function answerDueFrom(state: BoardState, guardian: string, list: BoxList): ListAnswer | undefined {
  if (isWithheld(list))
    return isWithheldForGood(state, list) || list.keptShutBy.has(guardian) ? undefined : 'withheld-confirmation';
  const asked = isKeptShut(state, list) && !state.manifest.oneMachine && !list.consentedBy.has(guardian);
  return asked ? 'list-consent' : undefined;
}
