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

/**
 * Where a bare majority is a quorum, two quorums may share only a corrupt guardian, and a visit may remember nothing. The
 * registrar keeps one copy of the board, so it signs one decision for each list, ever.
 */
export function awaitsWitness({ manifest, rules }: BoardState, { small, witnessed }: BoxList): boolean {
  return small && !witnessed && !manifest.oneMachine && rules.casting.registrarIsWitness;
}

/** The board takes no entry that opens it. Version 1 leaves that to each guardian. */
export function isKeptShut(state: BoardState, list: BoxList): boolean {
  return state.manifest.version > 1 && (lacksConsent(state, list) || awaitsWitness(state, list));
}

/**
 * The server alone could withhold a list on one fork of the board, and have it opened on another. Once a quorum has
 * confirmed, and the registrar where it is the witness, it was opened on none.
 */
export function isWithheldForGood(state: BoardState, list: BoxList): boolean {
  return isWithheld(list) && list.keptShutBy.size >= state.manifest.quorum && !awaitsWitness(state, list);
}

export type ListAnswer = 'list-consent' | 'withheld-confirmation';

/** The entry about a small list that the board would take from this guardian, or from the registrar. */
export function answerDueFrom(state: BoardState, party: string, list: BoxList): ListAnswer | undefined {
  const { version, oneMachine, quorum } = state.manifest;
  const answer = isWithheld(list) ? 'withheld-confirmation' : 'list-consent';
  if (party === 'registrar') return list.decision && awaitsWitness(state, list) ? answer : undefined;
  const isDue = isWithheld(list)
    ? list.keptShutBy.size < quorum && !list.keptShutBy.has(party)
    : version > 1 && lacksConsent(state, list) && !oneMachine && !list.consentedBy.has(party);
  return isDue ? answer : undefined;
}
