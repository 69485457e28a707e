import * as z from 'zod';
import { CardId } from '../schema.ts';
import { cardsBody, commonForms, registrar, server, signedIn } from './entry-forms.ts';
import { checkManifest } from './manifest.ts';
import { Manifest1 } from './manifest-1.ts';
import { Result1 } from './result-1.ts';

const signed = signedIn(1);

export const Entry1 = z.discriminatedUnion('type', [
  signed('manifest', server, Manifest1.superRefine(checkManifest)),
  signed('cards', registrar, cardsBody(z.strictObject({ card: CardId, replacement: CardId.nullable() }))),
  signed('consent', server, z.strictObject({ subject: z.enum(['small-lists', 'without-registrar']) })),
  signed('result', server, Result1),
  ...commonForms(1),
]);
