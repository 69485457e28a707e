import { DRAFT_ROUTES } from '@tabella/shared/api/drafts';
import type { Draft } from '@tabella/shared/drafts/draft';
import { call } from '../api.ts';
import { newRevision } from '../parts/ids.ts';

/** Gives its id. */
export async function keepAsNewDraft(content: Draft): Promise<string> {
  const draft = newRevision();
  await call(DRAFT_ROUTES.save, { draft }, { revision: newRevision(), after: [], content });
  return draft;
}
