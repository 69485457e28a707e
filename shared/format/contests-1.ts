/** The contests of a manifest, since version 1. */
import * as z from 'zod';
import { Share } from '../count/exact.ts';
import { Id } from '../schema.ts';
import { Name, Paragraphs } from '../text.ts';

const basics = { id: Id, title: Name, description: Paragraphs.optional() };
const Candidate = z.strictObject({ id: Id, name: Name, description: Paragraphs.optional() });
const Candidates = z.array(Candidate).min(1).max(2000);
const Seats = z.int().min(1).max(500);

const picking = { ...basics, seats: Seats, candidates: z.array(Candidate).max(2000), writeIns: z.int().min(0).max(10) };
const scoring = { ...basics, maxScore: z.int().min(1).max(100), candidates: Candidates };

export const Contest1 = z.discriminatedUnion('kind', [
  z.strictObject({
    ...basics,
    kind: z.literal('referendum'),
    majority: z.enum(['simple', 'absolute', 'qualified']),
    denominator: z.enum(['valid', 'valid-and-blank', 'cast', 'eligible']).optional(),
    threshold: Share.optional(),
    quorum: Share.optional(),
  }),
  z.strictObject({ ...picking, kind: z.literal('choose'), choices: Seats.optional() }),
  z.strictObject({ ...picking, kind: z.literal('approval') }),
  z.strictObject({
    ...basics,
    kind: z.literal('list'),
    seats: Seats,
    method: z.enum(['dhondt', 'hagenbach-bischoff', 'sainte-lague', 'largest-remainder']),
    threshold: Share.optional(),
    panachage: z.boolean(),
    cumulation: z.int().min(1).max(10),
    candidateTies: z.enum(['lot', 'list-order']),
    lists: z
      .array(Candidate.extend({ candidates: Candidates }))
      .min(1)
      .max(200),
  }),
  z.strictObject({
    ...basics,
    kind: z.literal('ranked'),
    method: z.enum(['irv', 'stv-scottish', 'schulze']),
    seats: Seats,
    ranks: z.int().min(1).max(500).optional(),
    candidates: z.array(Candidate).min(1).max(500),
  }),
  z.strictObject({ ...scoring, kind: z.literal('score'), seats: Seats }),
  z.strictObject({ ...scoring, kind: z.literal('star'), seats: z.literal(1) }),
  z.strictObject({
    ...basics,
    kind: z.literal('majority-judgment'),
    seats: Seats,
    grades: z
      .array(z.strictObject({ id: Id, name: Name }))
      .min(2)
      .max(20),
    candidates: Candidates,
  }),
]);
