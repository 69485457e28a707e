/** A summary of a board, for pages that show progress. It proves nothing: the record does. */
import * as z from 'zod';
import { ElectionSetup } from '../election/election.ts';
import { GuardianId, Manifest, MixerId } from '../election/manifest.ts';
import { Result } from '../election/result.ts';
import { Count, Digest, Id, Instant } from '../schema.ts';
import { ListDecision, OnionStatus, onionStatusOf } from '../tally/trip-wires/status.ts';
import { Language, Name } from '../text.ts';
import { DecisiveRuling, decisiveRulings } from '../verify/decisive-rulings.ts';
import { ConsentSubject } from './entries.ts';
import { currentDecryptions, phaseOf, PHASES, type BoardState } from './state.ts';

const Guardians = z.array(GuardianId);

export const ElectionSummary = z.object({
  id: Id,
  title: Name,
  languages: z.array(Language),
  sample: z.boolean(),
  createdAt: Instant,
  phase: z.enum(PHASES),
  closesAt: Instant,
  cards: z.object({ live: Count, revoked: Count, void: Count }),
  /** Eligible voters without a live card. Absent from what was archived under version 1. */
  withoutLiveCard: z.object({ paper: Count, struckOff: Count }).optional(),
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
  /** Ballots that were cast between the two times of one of these are lost, and their voters must vote again. */
  restorations: z.array(z.object({ backupAt: Instant, at: Instant })),
  closedAt: Instant.nullable(),
  registrarClosed: z.boolean(),
  boxSigners: z.array(MixerId),
  consents: z.array(ConsentSubject),
  lists: z.array(
    z.object({
      contest: Id,
      unit: Id.nullable(),
      /** The units that are counted together in it, if there are several. */
      pool: z.array(Id).nullable(),
      ballots: Count,
      small: z.boolean(),
      decision: ListDecision,
      mixedBy: Guardians,
      mixing: GuardianId.nullable(),
      skipped: Guardians,
      decryptedBy: Guardians,
    }),
  ),
  /** With trip wires, this takes the place of `ceremony` and `lists`. */
  onions: OnionStatus.nullable(),
  result: Result.nullable(),
  /** Those of the result's rulings that changed a winner or an outcome. */
  decisiveRulings: z.array(DecisiveRuling),
  /** Until then, a result is provisional. */
  publishedAt: Instant.nullable(),
});
export type ElectionStatus = z.infer<typeof ElectionStatus>;

/** The number that a turnout is measured against. */
export function eligibleVoters({ cards, withoutLiveCard }: Pick<ElectionSummary, 'cards' | 'withoutLiveCard'>): number {
  return cards.live + (withoutLiveCard?.paper ?? 0) + (withoutLiveCard?.struckOff ?? 0);
}

export function summaryOf(state: BoardState): ElectionSummary {
  const { id, title, languages, sample, createdAt } = state.manifest;
  const counts = {
    cards: { ...state.cardCounts },
    withoutLiveCard: { ...state.withoutLiveCard },
    ballots: state.ballots.size,
  };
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
    restorations: [...state.restorations],
    closedAt: state.closed?.at ?? null,
    registrarClosed: state.registrarClosed,
    boxSigners: [...state.boxSigners],
    consents: [...state.consents],
    lists: (state.lists ?? []).map((list) => ({
      contest: list.contest,
      unit: list.unit,
      pool: list.pool ? [...list.pool] : null,
      ballots: list.ballots.length,
      small: list.small,
      decision: list.decision ?? null,
      mixedBy: list.chain.map(({ author }) => author),
      mixing: list.turn?.guardian ?? null,
      skipped: [...new Set(list.skipped)],
      decryptedBy: currentDecryptions(state, list).map(({ author }) => author),
    })),
    onions: onionStatusOf(state),
    result: state.result ?? null,
    decisiveRulings: decisiveRulings(state),
    publishedAt: state.publishedAt ?? null,
  };
}
