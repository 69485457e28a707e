import { AUDITOR_ROUTES } from '@tabella/shared/api/auditor';
import { cosignCheckpoint } from '@tabella/shared/board/checkpoint';
import { present } from '@tabella/shared/lists';
import type { Running } from '@tabella/service/listen';
import { startParty, type Party, type PartySettings } from '@tabella/service/party';
import { OnionConduct } from './onion-conduct.ts';

function addRoutes(party: Party<OnionConduct>): void {
  party.api.handle(AUDITOR_ROUTES.cosign, async ({ params: { election }, body: { size } }) => {
    const seat = party.seat(election);
    await seat.follow(size);
    seat.requireMemory();
    const { manifest } = present(seat.copy.provisionalState, 'a board');
    const auditor = { id: seat.idIn(manifest), signer: party.self.identity.ed25519 };
    return { cosignature: cosignCheckpoint(election, { size, root: seat.copy.rootAt(size) }, auditor, Date.now()) };
  });
}

export function startAuditor(settings: PartySettings): Promise<Running> {
  return startParty(settings, {
    role: 'auditor',
    conductFor: (seat) => new OnionConduct(seat, settings.folder),
    addRoutes,
  });
}
