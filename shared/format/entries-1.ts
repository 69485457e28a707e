import * as z from 'zod';
import { CardId, Digest } from '../schema.ts';
import { CastOnion, ConfirmedBallot } from './ballots.ts';
import { cardsBody, commonForms, registrar, server, signedIn } from './entry-forms.ts';
import { Contribution } from './keys.ts';
import { checkManifest } from './manifest.ts';
import { Manifest1 } from './manifest-1.ts';
import { GuardianId } from './parties.ts';
import { Result1 } from './result-1.ts';

const signed = signedIn(1);

export const Entry1 = z.discriminatedUnion('type', [
  signed('manifest', server, Manifest1.superRefine(checkManifest)),
  signed('cards', registrar, cardsBody(z.strictObject({ card: CardId, replacement: CardId.nullable() }))),
  signed('consent', server, z.strictObject({ subject: z.enum(['small-lists', 'without-registrar']) })),
  signed('result', server, Result1),
  ...commonForms(1, {
    contribution: Contribution.extend({ valueHash: Digest }),
    chainEnd: z.strictObject({ previous: Digest.nullable() }),
    extender: GuardianId,
    ballot: z.union([ConfirmedBallot, CastOnion]),
  }),
]);
