/** The dashboard's calls to the server, and the cache of its answers. */
import { MutationCache, QueryCache, QueryClient, skipToken, useMutation, useQuery } from '@tanstack/react-query';
import type { UseMutationResult, UseQueryResult } from '@tanstack/react-query';
import { ACCOUNT_ROUTES, CSRF_HEADER, type Session } from '@tabella/shared/api/account';
import { createClient, fetchTransport, withHeaders } from '@tabella/shared/api/client';
import { OFFICIAL_ROUTES, type Installation, type Oversight } from '@tabella/shared/api/official';
import { isAtLeast, type AccountRole } from '@tabella/shared/api/roles';
import type { ResponseOf } from '@tabella/shared/api/route';
import { RefusedError, type RefusalCode } from '@tabella/shared/refusal';

type Account = ResponseOf<typeof ACCOUNT_ROUTES.whoAmI>;
const ACCOUNT = ['account'];

export const refusedAs = (error: unknown, code: RefusalCode): boolean =>
  error instanceof RefusedError && error.refusal.refused === code;

/** The call was kept as a request to a second official. That is a step, and no failure. */
export const wasAsked = (error: unknown): boolean => refusedAs(error, 'awaits-second-official');

/** Makes the calls in turn. One that waits for a second official does not keep the others from being asked for. */
export async function inTurn(calls: readonly (() => Promise<unknown>)[]): Promise<void> {
  const asked: unknown[] = [];
  for (const next of calls)
    await next().catch((error) => (wasAsked(error) ? asked.push(error) : Promise.reject(error)));
  if (asked.length > 0) throw asked[0];
}

/** The session may have ended, or another tab may have started a new one. */
function checkSession(error: unknown): void {
  if (refusedAs(error, 'unauthenticated') || refusedAs(error, 'forbidden'))
    void queryClient.invalidateQueries({ queryKey: ACCOUNT });
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: (error, { queryKey }) => queryKey[0] !== ACCOUNT[0] && checkSession(error) }),
  mutationCache: new MutationCache({
    // A new request must show on the page.
    onError: (error) =>
      wasAsked(error) ? queryClient.invalidateQueries({ queryKey: ['elections'] }) : checkSession(error),
  }),
  defaultOptions: {
    // The server may be on this very machine, and an action must never be kept to be sent later.
    queries: { networkMode: 'always', retry: (failures, error) => failures < 1 && refusedAs(error, 'unavailable') },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

export const call = createClient(
  withHeaders(fetchTransport(), () => ({
    [CSRF_HEADER]: queryClient.getQueryData<Account>(ACCOUNT)?.session?.csrfToken ?? '',
  })),
);

export function useAccount(): UseQueryResult<Account> {
  return useQuery({ queryKey: ACCOUNT, queryFn: () => call(ACCOUNT_ROUTES.whoAmI, {}), refetchOnMount: false });
}

export const useRole = (): AccountRole => useAccount().data?.session?.role ?? 'observer';

/** For hiding what would be refused. It is the server that decides. */
export const useMay = (least: AccountRole): boolean => isAtLeast(useRole(), least);

/** For the same person, so what the pages have loaded stays. */
export function renewSession(session: Session | null): void {
  queryClient.setQueryData<Account>(ACCOUNT, (known) => ({ signOn: null, ...known, session, needsSetup: false }));
}

export async function setSession(session: Session | null): Promise<void> {
  await queryClient.cancelQueries();
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== ACCOUNT[0] });
  renewSession(session);
}

export function useInstallation(): UseQueryResult<Installation> {
  return useQuery({
    queryKey: ['installation'],
    queryFn: () => call(OFFICIAL_ROUTES.installation, {}),
    refetchInterval: 10_000,
  });
}

function refreshMs(oversight: Oversight | undefined): number {
  const phase = oversight?.status.phase;
  const issuing = oversight?.issuing?.changes.some(({ stage }) => stage === 'issuing');
  if (phase === 'ceremony' || phase === 'closed' || phase === 'counting' || issuing) return 700;
  return phase === 'finished' || phase === 'stopped' ? 15_000 : 2000;
}

/** Asks nothing without an election. */
export function useOversight(election: string | null): UseQueryResult<Oversight> {
  return useQuery({
    queryKey: ['elections', election],
    queryFn: election === null ? skipToken : () => call(OFFICIAL_ROUTES.oversee, { election }),
    refetchInterval: ({ state }) => refreshMs(state.data),
  });
}

/** A change to an election. It stays pending until the page shows its effect. */
export function useAction(run: () => Promise<unknown>): UseMutationResult<unknown, Error, void> {
  const refresh = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['elections'] });
  return useMutation({ mutationFn: run, onSuccess: refresh });
}
