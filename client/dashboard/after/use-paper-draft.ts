import { useEffect } from 'react';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { isSameSource } from '@tabella/shared/election/paper-votes';
import { useKept, type Kept } from './kept.ts';
import { PaperDraft } from './paper-draft.ts';

/** The source that is being typed in this browser. It is dropped once a second official has put it on the board. */
export function usePaperDraft({ fingerprint, result, publishedAt }: ElectionStatus): Kept<PaperDraft> {
  const draft = useKept(`tabella paper ${fingerprint}`, PaperDraft);
  const { source, askedAt = Infinity } = draft.value;
  const isDone =
    publishedAt !== null ||
    (result?.rulings ?? [])
      .slice(askedAt)
      .some((ruling) => ruling.type === 'paper' && isSameSource(ruling.source, source));
  useEffect(() => {
    if (isDone) draft.clear();
  }, [isDone, draft]);
  return draft;
}
