import * as z from 'zod';
import { CardId, Digest, Instant } from '../schema.ts';
import { CastOnion, ConfirmedBallot } from './ballots.ts';
import { Contribution } from './keys.ts';
import { GuardianId } from './parties.ts';
import { cardsBody, commonForms, registrar, server, signedIn } from './entry-forms.ts';
import { checkManifest } from './manifest.ts';
import { Manifest1 } from './manifest-1.ts';
import { Result1 } from './result-1.ts';

const signed = signedIn(1);

export const Entry1 = z.discriminatedUnion('type', [
  signed('manifest', server, Manifest1.superRefine(checkManifest)),
  signed('key-shares', GuardianId, Contribution.extend({ valueHash: Digest })),
  signed('cards', registrar, cardsBody(z.strictObject({ card: CardId, replacement: CardId.nullable() }))),
  signed('cards-closed', registrar, z.strictObject({ previous: Digest.nullable() })),
  signed('extension-consent', GuardianId, z.strictObject({ closesAt: Instant })),
  z.strictObject({ version: z.literal(1), type: z.literal('ballot'), body: z.union([ConfirmedBallot, CastOnion]) }),
  signed('consent', server, z.strictObject({ subject: z.enum(['small-lists', 'without-registrar']) })),
  signed('result', server, Result1),
  ...commonForms(1),
]);
