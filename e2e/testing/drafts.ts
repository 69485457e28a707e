import { DRAFT_ROUTES } from '@tabella/shared/api/drafts';
import { draftOf } from '@tabella/shared/drafts/from-definition';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { accepted } from '@tabella/shared/refusal';
import { DraftSession } from '../../client/dashboard/editor/draft-session.ts';

export const question = (rest = {}) =>
  accepted(
    completeDefinition({ title: 'Vote', contests: [{ id: 'fee', kind: 'referendum', title: 'Fee?' }], ...rest }),
  );

/** Keeps a complete draft under the revision "first". */
export async function keepDraft(call, draft, definition = question({ closesAt: '2099-01-01T00:00Z' })) {
  await call(DRAFT_ROUTES.save, { draft }, { revision: 'first', after: [], content: draftOf(definition) });
}

/** A browser tab. Each `load` is the page being loaded in it, with the editor's own code. */
export function draftTab(call, draft) {
  const items = new Map();
  const storage = {
    getItem: (key) => items.get(key),
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  };
  return {
    load: async (through = call) => new DraftSession(await call(DRAFT_ROUTES.read, { draft }), through, storage),
  };
}
