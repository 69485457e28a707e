import * as z from 'zod';
import { CardId, Count, Digest, Instant } from '../schema.ts';
import { cardsBody, commonForms, registrar, server, signedIn } from './entry-forms.ts';
import { checkManifest } from './manifest.ts';
import { Manifest2 } from './manifest-2.ts';
import { GuardianId } from './parties.ts';

const signed = signedIn(2);
const OfList = z.strictObject({ list: Count });

export const Revocation2 = z.discriminatedUnion('reason', [
  z.strictObject({ card: CardId, reason: z.literal('replaced'), replacement: CardId }),
  z.strictObject({ card: CardId, reason: z.enum(['paper', 'struck-off']), replacement: z.null() }),
]);

/** What officials may confirm in one-machine mode, in place of the guardians' operators. */
export const Consent2 = z.discriminatedUnion('subject', [
  z.strictObject({ subject: z.enum(['weak-safeguards', 'without-registrar']) }),
  z.strictObject({ subject: z.literal('small-list'), list: Count }),
]);

export const Entry2 = z.discriminatedUnion('type', [
  signed('manifest', server, Manifest2.superRefine(checkManifest)),
  signed('cards', registrar, cardsBody(Revocation2)),
  /** Every party was set back to a backup. Ballots that were cast between the two times are lost. */
  signed('restored', server, z.strictObject({ backupAt: Instant, at: Instant })),
  signed('consent', server, Consent2),
  /** This guardian's operator agrees to opening a small list. */
  signed('list-consent', GuardianId, OfList),
  /** A small list stays unopened for good. */
  signed('withheld', server, OfList),
  /** This guardian has not helped to open the withheld list, and never will. */
  signed('withheld-confirmation', GuardianId, OfList),
  /** Names the blob that holds the result, as canonical JSON. */
  signed('result', server, z.strictObject({ result: Digest })),
  ...commonForms(2),
]);
