import * as z from 'zod';
import { Id } from '../schema.ts';

export const InElection = z.object({ election: Id });

/** A whole number in a path or query. */
export const NumberParam = z.coerce.number().int().min(0).max(0xffff_ffff);
