import { LINK_ROUTES } from '@tabella/shared/api/link';
import { fail } from '@tabella/shared/refusal';
import type { CastingScheme } from '../scheme.ts';
import { LinkBox } from './link-box.ts';

export const link: CastingScheme = {
  ballotBox: (parts) => new LinkBox(parts),

  addRoutes(api, anyBoxOf) {
    async function boxOf({ election }: { election: string }): Promise<LinkBox> {
      const box = await anyBoxOf(election);
      return box instanceof LinkBox ? box : fail('malformed', `This election is not by link. ${box.howToCast}`);
    }
    api.handle(LINK_ROUTES.cast, async ({ params, body, caller }) => ({
      receipt: await (await boxOf(params)).cast(caller.id, body),
    }));
    api.handle(LINK_ROUTES.latest, async ({ params }) => ({
      receipt: await (await boxOf(params)).latest(params.card),
    }));
    api.handle(LINK_ROUTES.standing, async ({ params }) => ({
      standing: await (await boxOf(params)).standing(params.tracker),
    }));
  },

  witnesses: ({ authorities }) => ({ parties: [{ ...authorities.registrar, id: 'registrar' }], needed: 1 }),
};
