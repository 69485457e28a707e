/** What a board's entries add up to. Only `fold.ts`, its steps and `forgetCards` change it. */
import type { Backend } from '../crypto/backend.ts';
import type { Election, PublicKeysOfElection } from '../election/election.ts';
import { guardiansOf, type Manifest } from '../election/manifest.ts';
import { decodeCard, type PublicCard } from '../election/public-card.ts';
import type { Result } from '../election/result.ts';
import { present } from '../lists.ts';
import type { Ceremony, Complaint, Contribution } from '../tally/shuffle/ceremony.ts';
import type { OnionState } from '../tally/trip-wires/state.ts';
import type { ConsentSubject, Revocation, Scope } from './entries.ts';

export interface CardBatch {
  /** Of its entry. */
  readonly index: number;
  readonly cardList: string;
  readonly masterKeys: readonly string[];
}

export interface BoxedBallot {
  /** Of its entry. */
  readonly index: number;
  readonly tracker: string;
  readonly style: string;
  readonly unit: string;
  /** As in the ballot. Empty for an onion, which is too long to keep. */
  readonly vote: string;
}

export interface CardState {
  readonly batch: CardBatch;
  /** Kept encoded, which is several times smaller. `publicCardOf` decodes it. */
  encoded: Uint8Array;
  readonly style: string;
  readonly unit: string;
  /** A void card came too late to count: after the close, or to replace a card that had voted. */
  status: 'live' | 'revoked' | 'void';
  /** Version 1 gives no reason, so there a card without a replacement counts as struck off. */
  revocation?: { readonly reason: Revocation['reason']; readonly afterOpening: boolean };
  ballot?: BoxedBallot;
}

export interface ShuffleLink {
  /** Of its entry. */
  readonly index: number;
  readonly author: string;
  /** The blob that it shuffled, or null for the list as it comes from the box. */
  readonly input: string | null;
  readonly output: string;
  readonly proof: string;
  /** Of the box and of every shuffle up to this one. */
  readonly chain: string;
}

export interface Decryption {
  readonly index: number;
  readonly author: string;
  readonly of: ShuffleLink;
  readonly shares: string;
  readonly proof: string;
}

/** Part of the box that is mixed and opened on its own, in any suite. */
export interface BoxList {
  readonly number: number;
  readonly unit: string | null;
  readonly ballots: readonly BoxedBallot[];
  /** It has fewer ballots than the manifest's minimum, so that opening it needs consent. */
  readonly small: boolean;
  /** What the board has settled about a small list. Either is final. */
  decision?: 'consented' | 'withheld';
  /** With separate parties, the guardians that agree to opening it. A quorum of them decides. */
  readonly consentedBy: Set<string>;
  /** The guardians that have confirmed that it is withheld. */
  readonly keptShutBy: Set<string>;
}

export interface MixList extends BoxList {
  readonly contest: string;
  /** The units that are counted together in it, if there are several. `unit` is then null. */
  readonly pool?: readonly string[];
  /** The shuffles in force, each of the one before. */
  chain: ShuffleLink[];
  turn: { readonly index: number; readonly guardian: string } | undefined;
  /** Every shuffle, including those that were cut from the chain. */
  readonly shuffles: ShuffleLink[];
  /** Guardians that were asked to mix and passed over. */
  readonly skipped: string[];
  readonly complaints: { readonly author: string; readonly about: ShuffleLink }[];
  readonly decryptions: Decryption[];
  allMayDecrypt: boolean;
}

export interface BoardState {
  readonly backend: Backend;
  readonly manifest: Manifest;
  readonly ceremony: Pick<Ceremony, 'manifestHash'>;
  /** With trip wires, this takes the place of the ceremony's rounds and of `lists`. */
  readonly onions: OnionState | undefined;
  /** How many entries have been folded. */
  size: number;

  readonly keyCommitments: Map<string, string>;
  readonly contributions: Map<string, Contribution>;
  readonly keyConfirmations: Map<string, PublicKeysOfElection>;
  keyComplaint?: Complaint & { readonly author: string };
  /** There once every guardian has signed the keys. */
  election?: Election;

  /** False after `forgetCards`. */
  keepsCards: boolean;
  readonly cards: Map<string, CardState>;
  readonly cardCounts: Record<CardState['status'], number>;
  /** Voters whose card is revoked, and who still count among the eligible. */
  readonly withoutLiveCard: Record<'paper' | 'struckOff', number>;
  /** The leaf hash of the registrar's last entry. */
  registrarHead: string | null;
  registrarClosed: boolean;

  openedAt?: string;
  /** `registrarHead` at that moment, which parts those who were struck off before from those after. */
  headAtOpening?: string | null;
  closesAt: string;
  extension?: { readonly closesAt: string; readonly consents: Set<string> };
  /** By tracker, in the board's order. */
  readonly ballots: Map<string, BoxedBallot>;
  /** A hash of each ballot's `a`. Version 1 lets ballots share one, and it is then smaller than `ballots`. */
  readonly randomness: Set<string>;
  /** Oldest first. */
  readonly restorations: { readonly backupAt: string; readonly at: string }[];
  closed?: { readonly index: number; readonly at: string; readonly byOfficial: boolean; readonly box: string };

  readonly consents: Set<ConsentSubject>;
  readonly boxSigners: Set<string>;
  /** There once a quorum has signed the box. */
  lists?: MixList[];
  result?: Result;
  publishedAt?: string;
  /** Those that a ruling replaced, oldest first. */
  readonly earlierResults: Result[];
}

export const PHASES = ['ceremony', 'stopped', 'ready', 'open', 'closed', 'counting', 'finished'] as const;
export type Phase = (typeof PHASES)[number];

export function phaseOf(state: BoardState): Phase {
  if (state.result) return 'finished';
  if (state.onions?.fault ?? state.onions?.alarm) return 'stopped';
  if (state.lists ?? state.onions?.lists) return 'counting';
  if (state.closed) return 'closed';
  if (state.openedAt) return 'open';
  if (state.election) return 'ready';
  return state.keyComplaint ? 'stopped' : 'ceremony';
}

export function guardianIds({ manifest }: BoardState): string[] {
  return guardiansOf(manifest.authorities).map(({ id }) => id);
}

/** What the next entry's signature covers. */
export function signingContext(state: BoardState): string {
  return state.election?.fingerprint ?? state.ceremony.manifestHash;
}

export function scopeOf(state: BoardState): Scope {
  return { version: state.manifest.version, context: signingContext(state) };
}

/** Empty until the box is signed. */
export function boxListsOf({ lists, onions }: BoardState): readonly BoxList[] {
  return lists ?? onions?.lists ?? [];
}

export const isWithheld = ({ decision }: Pick<BoxList, 'decision'>): boolean => decision === 'withheld';

/** In the guardians' order. All must be there. */
export function contributionsOf(state: BoardState): Contribution[] {
  return guardianIds(state).map((id) => present(state.contributions.get(id), `contribution of ${id}`));
}

export const FORGOTTEN_CARD = new Uint8Array();

/** For whoever has no more ballots to check: the cards' keys and certificates are most of a state's memory. */
export function forgetCards(state: BoardState): void {
  if (state.keepsCards) for (const card of state.cards.values()) card.encoded = FORGOTTEN_CARD;
  state.keepsCards = false;
}

export function publicCardOf(card: CardState): PublicCard {
  return present(decodeCard(card.encoded), 'a card that was checked when it was folded');
}

/** The last shuffle of a chain by a whole quorum. */
export function chainEnd({ manifest }: BoardState, list: MixList): ShuffleLink | undefined {
  return list.chain[manifest.quorum - 1];
}

/** What the next shuffle of a list extends: the hash of its chain, which begins as that of the box. */
export function chainHashOf({ closed }: BoardState, list: MixList): string {
  return list.chain.at(-1)?.chain ?? present(closed, 'a closed box').box;
}

/** Those of the chain that is in force. */
export function currentDecryptions(state: BoardState, list: MixList): Decryption[] {
  return list.decryptions.filter(({ of }) => of === chainEnd(state, list));
}
