import { AUDITOR_ROUTES } from '@tabella/shared/api/auditor';
import { cosignCheckpoint } from '@tabella/shared/board/checkpoint';
import { present } from '@tabella/shared/lists';
import type { PartyRole } from '@tabella/shared/party/party';
import type { SpillStore } from '@tabella/shared/tasks/spill';
import { Mixer } from './mixer.ts';

export function auditorRole(spill: SpillStore): PartyRole<Mixer> {
  return {
    role: 'auditor',
    handlerFor: (follower) => new Mixer(follower, spill),
    serve(party, router) {
      router.handle(AUDITOR_ROUTES.cosign, async ({ params: { election }, body: { size } }) => {
        const follower = party.follower(election);
        await follower.follow(size);
        follower.requireIntactStore();
        const { manifest } = present(follower.copy.provisionalState, 'a board');
        const auditor = { id: follower.idIn(manifest), signer: party.self.identity.ed25519 };
        const head = { size, root: follower.copy.rootAt(size) };
        return { cosignature: cosignCheckpoint(election, head, auditor, party.clock.now()) };
      });
    },
  };
}
