/** What the registrar says about an election. Every action refreshes it, since it is kept under the election's key. */
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { MAIL_ROUTES, type LetterCounts, type MailStatus } from '@tabella/shared/api/mail';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { VOTER_LIST_ROUTES, type RollTurnout, type VoterPage, type VoterQuery } from '@tabella/shared/api/voters';
import { call, useMay } from '../api.ts';

export const isRollOpen = ({ phase }: ElectionStatus): boolean => phase === 'ready' || phase === 'open';
export const pendingIn = ({ waiting, retrying }: LetterCounts): number => waiting + retrying;

export function useVoters(query: VoterQuery): UseQueryResult<VoterPage> {
  const { election, ...rest } = query;
  return useQuery({
    queryKey: ['elections', election, 'voters', rest],
    queryFn: () => call(VOTER_LIST_ROUTES.voters, query),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      state.data?.voters.some(({ standing, letter }) => standing === 'changing' || letter?.state === 'waiting')
        ? 1000
        : 5000,
  });
}

export function useTurnout(status: ElectionStatus): UseQueryResult<RollTurnout> {
  return useQuery({
    queryKey: ['elections', status.id, 'turnout', isRollOpen(status)],
    queryFn: () => call(VOTER_LIST_ROUTES.turnout, { election: status.id }),
    refetchInterval: ({ state }) => (isRollOpen(status) || state.error ? 5000 : false),
  });
}

/** Undefined where there is no email to speak of, and while the registrar has not answered. */
export function useMail(status: ElectionStatus): MailStatus | undefined {
  const enabled = useMay('official') && isRollOpen(status) && !status.sample;
  const { data } = useQuery({
    queryKey: ['elections', status.id, 'mail'],
    queryFn: () => call(MAIL_ROUTES.status, { election: status.id }),
    enabled,
    refetchInterval: 2000,
  });
  return enabled ? data : undefined;
}
