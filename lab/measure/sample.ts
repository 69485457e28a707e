/** An election and a card in each suite. Node makes them, since a browser cannot draw the cards' RSA keys. */
import * as z from 'zod';
import type { Choice } from '@tabella/shared/contests/contest';
import { ElectionSetup } from '@tabella/shared/election/election';
import { base64 } from '@tabella/shared/schema';

export const SampleElection = z.object({
  setup: ElectionSetup,
  card: base64(),
  keystore: base64(),
  startCode: z.string(),
});
export type SampleElection = z.infer<typeof SampleElection>;

export const Sample = z.array(SampleElection);
export type Sample = z.infer<typeof Sample>;

export const SAMPLE_CONTESTS = [
  { id: 'question', kind: 'referendum', title: 'A question' },
  {
    id: 'council',
    kind: 'choose',
    title: 'A council',
    seats: 2,
    candidates: [...'abcdef'].map((id) => ({ id, name: id })),
  },
];

export const SAMPLE_CHOICES: Choice[] = [
  { kind: 'referendum', answer: 'yes' },
  { kind: 'choose', candidates: ['b', 'e'] },
];
