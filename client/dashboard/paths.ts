export const HOME = '/dashboard';
export const NEW_ELECTION = `${HOME}/new`;
export const SETTINGS = `${HOME}/settings`;
export const settingsPath = (page: string): string => `${SETTINGS}/${page}`;
export const electionPath = (election: string): string => `${HOME}/elections/${election}`;
export const votersPath = (election: string): string => `${electionPath(election)}/voters`;
export const outboxPath = (election: string): string => `${electionPath(election)}/outbox`;
export const lateVotersPath = (election: string): string => `${electionPath(election)}/late-voters`;
export const draftPath = (draft: string, page = 'basics'): string => `${HOME}/drafts/${draft}/${page}`;
