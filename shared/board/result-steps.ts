/** The steps of a count that are the same in every suite. */
import { canonicalJson } from '../canonical-json.ts';
import { refuse } from '../refusal.ts';
import { isReleased } from './onion-state.ts';
import { currentDecryptions, type BoardState } from './state.ts';
import { outOfTurn, type Steps } from './step.ts';

function isOpened(state: BoardState): boolean {
  if (state.onions) return isReleased(state);
  return state.lists?.every((list) => currentDecryptions(state, list).length >= state.manifest.quorum) ?? false;
}

export const resultSteps: Steps<'consent' | 'result' | 'published'> = {
  consent(state, { body }) {
    if (!state.manifest.oneMachine)
      return refuse('forbidden', "Outside one-machine mode only a guardian's operator can consent.");
    if (!state.closed || state.consents.has(body.subject))
      return outOfTurn('This consent is given once, after the close.');
    state.consents.add(body.subject);
    return undefined;
  },

  // The first result has no ruling. Each later one adds exactly one.
  result(state, { body }) {
    if (state.publishedAt) return outOfTurn('The result has been published, and is final.');
    if (!isOpened(state)) return outOfTurn('A result needs every list mixed and decrypted.');
    const earlier = state.result?.rulings;
    const addsOne = body.rulings.length === (earlier ? earlier.length + 1 : 0);
    if (!addsOne || canonicalJson(body.rulings.slice(0, -1)) !== canonicalJson(earlier ?? [])) {
      return outOfTurn('A further result adds one ruling to those of the result before.');
    }
    if (state.result) state.earlierResults.push(state.result);
    state.result = body;
    return undefined;
  },

  published(state, { body }) {
    if (!state.result || state.publishedAt) return outOfTurn('A result is published once, after the count.');
    state.publishedAt = body.at;
    return undefined;
  },
};
