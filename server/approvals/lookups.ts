import type { Db } from '../database/schema.ts';
import type { Elections } from '../elections/elections.ts';
import type { PartyLinks } from '../parties/links.ts';

/** Where the facts come from that decide whether a call takes two officials, and that the second of them reads. */
export interface Lookups {
  readonly db: Db;
  readonly elections: Elections;
  readonly links: PartyLinks;
}
