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

/** What a decryption is of: the last shuffle of a chain, or the totals of a summed list, which no blob holds. */
export type Decryptable = Pick<ShuffleLink, 'index' | 'chain'> & { readonly output: string | null };

export interface Decryption {
  readonly index: number;
  readonly author: string;
  readonly of: Decryptable;
  readonly shares: string;
  readonly proof: string;
}

export interface MixList extends BoxList {
  readonly contest: string;
  /** How many ciphertexts are shuffled or decrypted. */
  readonly rows: number;
  /** Only in a summed list, which is never shuffled. Its decryptions name the entry `closed` and the box's hash. */
  readonly totals?: Decryptable;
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

/** Undefined until a quorum has shuffled the list, or for a summed one until a quorum has signed the box. */
export function decryptableOf(state: BoardState, list: MixList): Decryptable | undefined {
  if (!list.totals) return chainEnd(state, list);
  return state.boxSigners.size >= state.manifest.quorum ? list.totals : undefined;
}

/** What the next shuffle of a list extends: the hash of its chain, which begins as that of the box. */
export function chainHashOf({ closed }: BoardState, list: MixList): string {
  return list.chain.at(-1)?.chain ?? present(closed, 'a closed box').box;
}

/** Those of the chain that is in force. */
export function currentDecryptions(state: BoardState, list: MixList): Decryption[] {
  return list.decryptions.filter(({ of }) => of === decryptableOf(state, list));
}
