import * as z from 'zod';
import { Authority, Manifest1, type Authorities as Authorities1 } from './manifest-1.ts';

/** On the server's machine; as a service on its own; or on a person's laptop, only while they are there. */
export const Runs = z.enum(['with-server', 'apart', 'on-visits']);
export type Runs = z.infer<typeof Runs>;

const Placed = Authority.extend({ runs: Runs });

type MaybePlaced = Authority & { runs?: Runs | undefined };

/** Of any version. */
export interface Authorities extends Authorities1 {
  registrar: MaybePlaced;
  guardians: MaybePlaced[];
  auditors?: MaybePlaced[] | undefined;
}

export const Manifest2 = Manifest1.extend({
  version: z.literal(2),
  casting: z.enum(['return-codes', 'link', 'cast-or-audit']),
  /** Only by link. */
  voteAgain: z.boolean().optional(),
  authorities: z.strictObject({
    server: Authority,
    registrar: Placed,
    guardians: z.array(Placed).min(1).max(16),
    auditors: z.array(Placed).min(1).max(16).optional(),
  }),
  /** Far below the longest list, so that a small one is never cut into parts. */
  minimumListSize: z.int().min(1).max(10_000),
  twoOfficials: z.boolean(),
  /** Whether a voter who is struck off after voting has opened still counts among the eligible. */
  keepStruckOff: z.boolean(),
  /** With `print`, the registrar emails no card. With `email`, it may do both. With `sign-on`, it does neither. */
  delivery: z.enum(['print', 'email', 'sign-on']),
  /** The leave for paper votes. `withoutCard` caps the paper voters of a contest who never had a card. */
  paper: z.strictObject({ withoutCard: z.int().min(0).max(10_000_000) }).optional(),
  /** Only in a suite with trip wires. See `tripWiresFor`. */
  tripWiresPerBallot: z.int().min(0).max(10).optional(),
});
