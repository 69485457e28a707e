/** The parts that the schemas of all kinds of contest share. */
import * as z from 'zod';
import { Count, Id } from '../../schema.ts';
import { Name, Paragraphs } from '../../text.ts';
import { voterSettings } from './voters.ts';

export const contestBasics = { id: Id, title: Name, description: Paragraphs.optional(), ...voterSettings };

export const Candidate = z.strictObject({ id: Id, name: Name, description: Paragraphs.optional() });
export type Candidate = z.infer<typeof Candidate>;

/** Over all its fields. */
export const MAX_OPTIONS_PER_CONTEST = 2000;

export const Seats = z.int().min(1).max(500);
export const Candidates = z.array(Candidate).min(1).max(MAX_OPTIONS_PER_CONTEST);

/** A sum of votes or points, of which one ballot may give many. */
export const Total = z.int().min(0);

/** Every live card of a contest is counted under exactly one of `valid`, `blank`, `invalid` and `absent`. */
export const Turnout = z.strictObject({ eligible: Count, valid: Count, blank: Count, invalid: Count, absent: Count });
export type Turnout = z.infer<typeof Turnout>;

export const PartyList = Candidate.extend({ candidates: Candidates });
export type PartyList = z.infer<typeof PartyList>;
