import { VOTER_ROUTES } from '@tabella/shared/api/voter';
import { auditorsOf } from '@tabella/shared/election/manifest';
import { fail } from '@tabella/shared/refusal';
import type { CastingScheme } from '../scheme.ts';
import { OnionBox } from './onion-box.ts';

export const castOrAudit: CastingScheme = {
  ballotBox: (parts) => new OnionBox(parts),

  addRoutes(api, boxOf) {
    api.handle(VOTER_ROUTES.cast, async ({ params, body, caller }) => {
      const box = await boxOf(params.election);
      if (!(box instanceof OnionBox)) fail('malformed', `This election takes no onions. ${box.howToCast}`);
      return { receipt: await box.cast(caller.id, body) };
    });
  },

  witnesses({ authorities }) {
    const auditors = auditorsOf(authorities);
    return { parties: auditors, needed: auditors.length };
  },
};
