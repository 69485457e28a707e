/** The board's rules for a count with trip wires. */
import { consentRules } from '../../board/consent-steps.ts';
import type { ListAnswer } from '../../board/consents.ts';
import type { EntryRule, TallyRules } from '../../board/state.ts';
import { isReleased, mixerIds, onionsOf, OnionState, turnsOf } from './state.ts';
import { onionRules } from './steps.ts';

/** Like any other entry of a guardian, its answer about a small list ends its being overdue. */
function heardFrom<Type extends ListAnswer>(step: EntryRule<Type>): EntryRule<Type> {
  return (state, entry, source) => {
    const refusal = step(state, entry, source);
    if (!refusal) onionsOf(state).overdue.delete((entry as { author: string }).author);
    return refusal;
  };
}

export const tripWireRules: TallyRules = {
  start: () => new OnionState(),
  steps: {
    ...onionRules,
    'list-consent': heardFrom(consentRules['list-consent']),
    'withheld-confirmation': heardFrom(consentRules['withheld-confirmation']),
  },
  awaitedParties: (state) => mixerIds(state).filter((id) => turnsOf(state, id).length > 0),
  isOpened: isReleased,
  isComplete: isReleased,
};
