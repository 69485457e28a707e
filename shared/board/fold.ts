/**
 * The one function that turns entries into an election's state. Server, guardians, registrar and verifier all use it.
 * It reads no clock and no store, and updates the state in place so that a long board folds in linear time.
 */
import type { Backend } from '../crypto/backend.ts';
import { verifyBoth } from '../crypto/identity.ts';
import { authorityOf, manifestHash } from '../election/manifest.ts';
import { methodOf, type ByMethod } from '../election/suite.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { ceremonySteps } from '../tally/shuffle/ceremony-steps.ts';
import { countingSteps } from '../tally/shuffle/counting-steps.ts';
import { startOnions, type OnionState } from '../tally/trip-wires/state.ts';
import { onionSteps } from '../tally/trip-wires/steps.ts';
import { cardSteps } from './card-steps.ts';
import { consentSteps } from './consent-steps.ts';
import { entryMessage, type Entry, type EntryType, type SignedEntry } from './entries.ts';
import { resultSteps } from './result-steps.ts';
import { signingContext, type BoardState } from './state.ts';
import { outOfTurn, type EntrySource, type Step, type Steps } from './step.ts';
import { votingSteps } from './voting-steps.ts';

const COMMON_STEPS = {
  manifest: () => outOfTurn('A board has one manifest.'),
  ...cardSteps,
  ...votingSteps,
  ...consentSteps,
  ...resultSteps,
};

const RULES: ByMethod<{ steps: Partial<Steps<EntryType>>; onions?: () => OnionState }> = {
  'return-codes': { steps: { ...COMMON_STEPS, ...ceremonySteps, ...countingSteps } },
  'trip-wires': { steps: { ...COMMON_STEPS, ...onionSteps }, onions: startOnions },
};

function checkSignature(
  { manifest, backend }: Pick<BoardState, 'manifest' | 'backend'>,
  context: string,
  entry: SignedEntry,
): Refusal | undefined {
  const authority = authorityOf(manifest, entry.author);
  if (authority && verifyBoth(authority.keys, entryMessage(context, entry.author, entry), entry.signature, backend))
    return undefined;
  return refuse('bad-signature', `The entry is not signed by ${entry.author} for this election.`);
}

/** The state after a board's first entry. */
export function startBoard(entry: Entry, backend: Backend): BoardState | Refusal {
  if (entry.type !== 'manifest') return outOfTurn('A board begins with its manifest.');
  const manifest = entry.body;
  return (
    checkSignature({ manifest, backend }, manifestHash(manifest), entry) ?? {
      backend,
      manifest,
      ceremony: { manifestHash: manifestHash(manifest) },
      onions: RULES[methodOf(manifest)].onions?.(),
      size: 1,
      keyCommitments: new Map(),
      contributions: new Map(),
      keyConfirmations: new Map(),
      keepsCards: true,
      cards: new Map(),
      cardCounts: { live: 0, revoked: 0, void: 0 },
      withoutLiveCard: { paper: 0, struckOff: 0 },
      registrarHead: null,
      registrarClosed: false,
      closesAt: manifest.closesAt,
      ballots: new Map(),
      randomness: new Set(),
      restorations: [],
      consents: new Set(),
      boxSigners: new Set(),
      earlierResults: [],
    }
  );
}

/** Folds the next entry, or refuses it and leaves the state as it was. */
export function foldEntry(state: BoardState, entry: Entry, source: EntrySource): Refusal | undefined {
  if (entry.version !== state.manifest.version)
    return refuse(
      'malformed',
      `The entry is of version ${entry.version}, and the election of ${state.manifest.version}.`,
    );
  const step = RULES[methodOf(state.manifest)].steps[entry.type] as Step<EntryType> | undefined;
  if (!step) return outOfTurn(`The suite ${state.manifest.suite} has no such entry.`);
  const unsigned = entry.type === 'ballot' ? undefined : checkSignature(state, signingContext(state), entry);
  const refusal = unsigned ?? step(state, entry, source);
  if (!refusal) state.size++;
  return refusal;
}
