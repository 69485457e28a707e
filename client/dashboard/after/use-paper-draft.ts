import { useEffect } from 'react';
import { rulingOf } from '@tabella/shared/api/paper';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { nextPaperRuling } from '@tabella/shared/election/paper-votes';
import { useKept, type Kept } from './kept.ts';
import { isTouched, PaperDraft, readSheet, sheetIn } from './paper-draft.ts';

function isOnBoard({ manifest, result }: ElectionStatus, draft: PaperDraft): boolean {
  return manifest.contests.every((contest) => {
    const sheet = sheetIn(draft, contest.id);
    if (!isTouched(sheet)) return true;
    const { asked } = rulingOf(draft.source.trim(), readSheet(manifest, contest, sheet).entry);
    return nextPaperRuling(result?.rulings ?? [], asked, undefined) === undefined;
  });
}

/** The source that is being typed in this browser. It is dropped once a second official has put exactly this on the board. */
export function usePaperDraft(status: ElectionStatus): Kept<PaperDraft> {
  const draft = useKept(`tabella paper ${status.fingerprint}`, PaperDraft);
  const isDone = status.publishedAt !== null || (draft.value.asked && isOnBoard(status, draft.value));
  useEffect(() => {
    if (isDone) draft.clear();
  }, [isDone, draft]);
  return draft;
}
