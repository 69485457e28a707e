import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { GUARDIAN_OFFICE_ROUTES, VISIT_INTERVAL_MS, type InvitedGuardians } from '@tabella/shared/api/guardians';
import { call } from '../api.ts';

/** Of an election, or of a draft, whose id its election takes. Asks nothing without one. */
export function useInvitedGuardians(election: string | null): UseQueryResult<InvitedGuardians> {
  return useQuery({
    queryKey: ['elections', election, 'guardians'],
    queryFn: election === null ? skipToken : () => call(GUARDIAN_OFFICE_ROUTES.list, { election }),
    refetchInterval: VISIT_INTERVAL_MS,
  });
}
