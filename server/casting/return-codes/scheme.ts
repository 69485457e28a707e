import { VOTER_ROUTES } from '@tabella/shared/api/voter';
import { guardiansOf } from '@tabella/shared/election/manifest';
import { fail } from '@tabella/shared/refusal';
import type { CastingScheme } from '../scheme.ts';
import { ReturnCodeBox } from './return-code-box.ts';

export const returnCodes: CastingScheme = {
  ballotBox: (parts) => new ReturnCodeBox(parts),

  addRoutes(api, anyBoxOf) {
    async function boxOf({ election }: { election: string }): Promise<ReturnCodeBox> {
      const box = await anyBoxOf(election);
      return box instanceof ReturnCodeBox
        ? box
        : fail('malformed', `This election has no return codes. ${box.howToCast}`);
    }
    api.handle(VOTER_ROUTES.sendBallot, async ({ params, body, caller }) => ({
      answers: await (await boxOf(params)).sendBallot(caller.id, body),
    }));
    api.handle(VOTER_ROUTES.resume, async ({ params, body, caller }) => ({
      answers: await (await boxOf(params)).resume(caller.id, body),
    }));
    api.handle(VOTER_ROUTES.confirm, async ({ params, body, caller }) =>
      (await boxOf(params)).confirm(caller.id, body),
    );
    api.handle(VOTER_ROUTES.finalisation, async ({ params, caller }) => (await boxOf(params)).finalisation(caller.id));
  },

  witnesses: ({ authorities, quorum }) => ({ parties: guardiansOf(authorities), needed: quorum }),
};
