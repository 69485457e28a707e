/** What the entries of the key ceremony, the shuffles and the decryptions add up to. */
import { guardianIds, type BoardState, type BoxList, type TallyState } from '../../board/state.ts';
import type { Contribution, PublicKeysOfElection } from '../../format/keys.ts';
import { present } from '../../lists.ts';
import type { Complaint } from './ceremony.ts';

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

export interface MixList extends BoxList {
  readonly contest: string;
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

export class ShuffleState implements TallyState {
  readonly keyCommitments = new Map<string, string>();
  readonly contributions = new Map<string, Contribution>();
  readonly keyConfirmations = new Map<string, PublicKeysOfElection>();
  keyComplaint?: Complaint & { readonly author: string };
  /** There once the box is fixed. */
  lists?: MixList[];

  get stopped(): boolean {
    return this.keyComplaint !== undefined;
  }
}

export function shuffleOf({ tally }: BoardState): ShuffleState {
  if (tally instanceof ShuffleState) return tally;
  throw new TypeError('This election is not tallied by proven shuffles');
}

/** In the guardians' order. All must be there. */
export function contributionsOf(state: BoardState): Contribution[] {
  return guardianIds(state).map((id) => present(shuffleOf(state).contributions.get(id), `contribution of ${id}`));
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
