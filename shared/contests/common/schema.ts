/** The parts that the schemas of all kinds of contest share. */
import * as z from 'zod';
import { Id } from '../../schema.ts';
import { Name, Paragraphs } from '../../text.ts';
import { voterSettings } from './voters.ts';

export const contestBasics = { id: Id, title: Name, description: Paragraphs.optional(), ...voterSettings };

export const Candidate = z.strictObject({ id: Id, name: Name, description: Paragraphs.optional() });
export type Candidate = z.infer<typeof Candidate>;

/** Over all its fields. */
export const MAX_OPTIONS_PER_CONTEST = 2000;

export const Seats = z.int().min(1).max(500);
export const Candidates = z.array(Candidate).min(1).max(MAX_OPTIONS_PER_CONTEST);

/** A sum of votes or points. One ballot may give many, and in a count by weight gives each as often as its whole weight. */
export const Total = z.int().min(0);

/** Every eligible voter of a contest is counted under exactly one of `valid`, `blank`, `invalid` and `absent`. */
export const Turnout = z.strictObject({ eligible: Total, valid: Total, blank: Total, invalid: Total, absent: Total });
export type Turnout = z.infer<typeof Turnout>;

export type WeightAndHeads = Readonly<Record<'weight' | 'heads', number>>;

const Cast = z.strictObject({ eligible: Total, cast: Total });

/** Who could vote and who did, both ways. For ballots in the box it follows from the board, with nothing decrypted. */
export const Participation = z.strictObject({ weight: Cast, heads: Cast });
export type Participation = z.infer<typeof Participation>;

/** Only an election with weights has `participation`. All other figures are then by weight, unless the contest is by heads. */
export const resultBasics = { turnout: Turnout, participation: Participation.optional() };

export const PartyList = Candidate.extend({ candidates: Candidates });
export type PartyList = z.infer<typeof PartyList>;
