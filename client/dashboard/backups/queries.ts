import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { BACKUP_ROUTES, type AfterRestore, type Backups } from '@tabella/shared/api/backups';
import { call, queryClient } from '../api.ts';

export function useBackups(): UseQueryResult<Backups> {
  return useQuery({
    queryKey: ['backups'],
    queryFn: () => call(BACKUP_ROUTES.list, {}),
    refetchInterval: ({ state }) => (state.data?.running ? 500 : 15_000),
  });
}

export function useAfterRestore(): UseQueryResult<AfterRestore> {
  return useQuery({
    queryKey: ['backups', 'restore'],
    queryFn: () => call(BACKUP_ROUTES.afterRestore, {}),
    refetchInterval: ({ state }) => (state.data?.boards.length ? 2000 : 15_000),
  });
}

/** Ends once the page shows the change. */
export async function changing(change: Promise<unknown>): Promise<void> {
  await change;
  await queryClient.invalidateQueries({ queryKey: ['backups'] });
}
