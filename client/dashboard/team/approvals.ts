import { useQuery } from '@tanstack/react-query';
import { TEAM_ROUTES, type Approvals } from '@tabella/shared/api/team';
import { call } from '../api.ts';

/** Without an election, those of the whole installation. */
export function useApprovals(election?: string): Approvals | undefined {
  return useQuery({
    queryKey: ['elections', election ?? '', 'approvals'],
    queryFn: () => (election ? call(TEAM_ROUTES.approvals, { election }) : call(TEAM_ROUTES.allApprovals, {})),
    refetchInterval: 3000,
  }).data;
}
