/** What the page's address says: /vote/:election, its /practice or /check, and perhaps #code=… */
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

let linkedCode = '';

function takeCodeFromAddress(): void {
  const code = new URLSearchParams(location.hash.slice(1)).get('code');
  if (code === null) return;
  linkedCode = code;
  history.replaceState(history.state, '', location.pathname + location.search);
}

// Before anything is shown, and again if a link is opened in a tab that already shows this page.
takeCodeFromAddress();
addEventListener('hashchange', takeCodeFromAddress);

/** The start code that a link carried, if any. It only fills the field: a mail scanner must not log in. */
export function codeFromLink(): string {
  return linkedCode;
}
