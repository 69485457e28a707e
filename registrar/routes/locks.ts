import { WITNESS_ROUTES } from '@tabella/shared/api/link';
import type { Router } from '@tabella/shared/party/router';
import type { RegistrarElections } from '../elections.ts';
import { lockBallots } from '../witness/ballot-locks.ts';

export function addLockRoute(elections: RegistrarElections, router: Router): void {
  router.handle(WITNESS_ROUTES.lock, async ({ params: { election }, body: { size, ballots } }) => {
    const follower = elections.party.follower(election);
    await follower.follow(size);
    const locks = await lockBallots(follower, elections.open(election).register, ballots);
    return { locks, standing: follower.status };
  });
}
