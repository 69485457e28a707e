/** What the page's address says: /vote/:election, its /practice or /check, and perhaps #code=… or #take-back=… */
import { useSyncExternalStore } from 'react';
import { codeIn, takeBackCodeIn } from './link-code.ts';

const [, , electionId = '', part] = location.pathname.split('/');

export const address = {
  electionId,
  practice: part === 'practice',
  checking: part === 'check',
  signedOn: part === 'signed-on',
  vote: `/vote/${electionId}`,
  practiceBallot: `/vote/${electionId}/practice`,
  checkingPage: `/vote/${electionId}/check`,
  election: `/e/${electionId}`,
  sampleCards: `/e/${electionId}/samples`,
  board: (tracker: string): string => `/e/${electionId}/board#tracker=${tracker}`,
};

let opened: { code: string; takeBack?: string | undefined; count: number } = { code: '', count: 0 };

function takeCodeFromAddress(): void {
  const [code, takeBack] = [codeIn(location.hash), takeBackCodeIn(location.hash)];
  if (code === undefined && takeBack === undefined) return;
  opened = { code: code ?? '', takeBack, count: opened.count + 1 };
  history.replaceState(history.state, '', location.pathname + location.search);
}

// Before anything is shown, and again if a link is opened in a tab that already shows this page.
takeCodeFromAddress();
addEventListener('hashchange', takeCodeFromAddress);

function onHashChange(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** The code that the latest link carried, if any, and how many links this page has been opened with. */
export const useOpenedLink = (): typeof opened => useSyncExternalStore(onHashChange, () => opened);

/** A link's code is stored nowhere, so it crosses the reload in the address, which it leaves again at once. */
export function reloadWithLink(): void {
  if (opened.code) history.replaceState(history.state, '', `#code=${opened.code}`);
  else if (opened.takeBack) history.replaceState(history.state, '', `#take-back=${opened.takeBack}`);
  location.reload();
}

/** Goes on as if the principal had followed the link in their notice. */
export const openTakeBack = (code: string): void => location.replace(`#take-back=${code}`);
