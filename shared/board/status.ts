/** A summary of a board, for pages that show progress. It proves nothing: the record does. */
import * as z from 'zod';
import { ElectionSetup } from '../election/election.ts';
import { GuardianId, Manifest, MixerId } from '../election/manifest.ts';
import { Result } from '../election/result.ts';
import { Count, Digest, Id, Instant } from '../schema.ts';
import { CountingConsent } from './entries.ts';
import { OnionStatus, onionStatusOf } from './onion-status.ts';
import { currentDecryptions, phaseOf, PHASES, type BoardState } from './state.ts';

const Guardians = z.array(GuardianId);

export const ElectionSummary = z.object({
  id: Id,
  title: Manifest.shape.title,
  languages: Manifest.shape.languages,
  sample: z.boolean(),
  createdAt: Instant,
  phase: z.enum(PHASES),
  closesAt: Instant,
  cards: z.object({ live: Count, revoked: Count, void: Count }),
  ballots: Count,
});
export type ElectionSummary = z.infer<typeof ElectionSummary>;

export const ElectionStatus = ElectionSummary.extend({
  manifest: Manifest,
  /** With the manifest, an `ElectionSetup`. Null until the ceremony is complete, like the fingerprint. */
  keys: ElectionSetup.omit({ manifest: true }).nullable(),
  fingerprint: Digest.nullable(),
  entries: Count,
  ceremony: z.object({
    committed: Guardians,
    shared: Guardians,
    confirmed: Guardians,
    complaint: z.object({ author: GuardianId, accused: GuardianId, reason: z.string() }).nullable(),
  }),
  openedAt: Instant.nullable(),
  extension: z.object({ closesAt: Instant, consents: Guardians }).nullable(),
  closedAt: Instant.nullable(),
  registrarClosed: z.boolean(),
  boxSigners: z.array(MixerId),
  consents: z.array(CountingConsent),
  lists: z.array(
    z.object({
      contest: Id,
      unit: Id.nullable(),
      ballots: Count,
      small: z.boolean(),
      mixedBy: Guardians,
      mixing: GuardianId.nullable(),
      skipped: Guardians,
      decryptedBy: Guardians,
    }),
  ),
  /** With trip wires, this takes the place of `ceremony` and `lists`. */
  onions: OnionStatus.nullable(),
  result: Result.nullable(),
  /** Until then, a result is provisional. */
  publishedAt: Instant.nullable(),
});
export type ElectionStatus = z.infer<typeof ElectionStatus>;

export function summaryOf(state: BoardState): ElectionSummary {
  const { id, title, languages, sample, createdAt } = state.manifest;
  const counts = { cards: { ...state.cardCounts }, ballots: state.ballots.size };
  return { id, title, languages, sample, createdAt, phase: phaseOf(state), closesAt: state.closesAt, ...counts };
}

export function statusOf(state: BoardState): ElectionStatus {
  const setup = state.election?.setup;
  return {
    ...summaryOf(state),
    manifest: state.manifest,
    keys: setup ? { ceremony: setup.ceremony, keys: setup.keys, codesKeys: setup.codesKeys } : null,
    fingerprint: state.election?.fingerprint ?? null,
    entries: state.size,
    ceremony: {
      committed: [...state.keyCommitments.keys()],
      shared: [...state.contributions.keys()],
      confirmed: [...state.keyConfirmations.keys()],
      complaint: state.keyComplaint ?? null,
    },
    openedAt: state.openedAt ?? null,
    extension: state.extension ? { closesAt: state.extension.closesAt, consents: [...state.extension.consents] } : null,
    closedAt: state.closed?.at ?? null,
    registrarClosed: state.registrarClosed,
    boxSigners: [...state.boxSigners],
    consents: [...state.consents],
    lists: (state.lists ?? []).map((list) => ({
      contest: list.contest,
      unit: list.unit,
      ballots: list.ballots.length,
      small: list.small,
      mixedBy: list.chain.map(({ author }) => author),
      mixing: list.turn?.guardian ?? null,
      skipped: [...new Set(list.skipped)],
      decryptedBy: currentDecryptions(state, list).map(({ author }) => author),
    })),
    onions: onionStatusOf(state),
    result: state.result ?? null,
    publishedAt: state.publishedAt ?? null,
  };
}
