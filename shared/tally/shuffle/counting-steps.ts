import { isKeptShut } from '../../board/consents.ts';
import { isWithheld, phaseOf, type BoardState, type EntryRules } from '../../board/state.ts';
import { hashHex } from '../../crypto/hash.ts';
import { authorityOf } from '../../election/manifest.ts';
import { isRefusal, outOfTurn, refuse, type Refusal } from '../../refusal.ts';
import { listsOf } from './mix-lists.ts';
import { chainHashOf, currentDecryptions, decryptableOf, shuffleOf, type MixList } from './state.ts';

function listBeingCounted(state: BoardState, number: number): MixList | Refusal {
  if (phaseOf(state) !== 'counting')
    return outOfTurn('Mixing and decrypting come after the signed box and before the result.');
  const list = shuffleOf(state).lists?.[number] ?? refuse('not-found', `There is no list ${number}.`);
  return !isRefusal(list) && isWithheld(list) ? outOfTurn(`List ${number} is withheld.`) : list;
}

export function extendChainHash(
  author: string,
  { chain, output, proof }: Record<'chain' | 'output' | 'proof', string>,
): string {
  return hashHex('chain', chain, author, output, proof);
}

const anotherChain = (author: string): Refusal =>
  refuse('conflict', `${author} saw other shuffles than this board holds.`);

export function beginCount(state: BoardState): void {
  shuffleOf(state).lists ??= listsOf(state);
}

type Types = 'box' | 'mix-turn' | 'shuffle' | 'shuffle-complaint' | 'decryption-request' | 'decryption';

/** These steps keep the order of the count. Whether a shuffle or a decryption is proven, each party checks for itself. */
export const countingRules: EntryRules<Types> = {
  box(state, { author, body }) {
    if (!state.closed || state.boxSigners.has(author))
      return outOfTurn('A guardian signs the box once, after the close.');
    if (body.hash !== state.closed.box) return refuse('conflict', `${author} signs another box than this board holds.`);
    state.boxSigners.add(author);
    if (state.boxSigners.size === state.manifest.quorum) beginCount(state);
    return undefined;
  },

  'mix-turn'(state, { body: { list: number, keep, guardian } }) {
    const list = listBeingCounted(state, number);
    if (isRefusal(list)) return list;
    if (list.totals) return outOfTurn(`List ${number} is summed, and is not mixed.`);
    if (!authorityOf(state.manifest, guardian)) return refuse('malformed', `There is no ${guardian}.`);
    if (keep > list.chain.length || keep >= state.manifest.quorum) return outOfTurn('The chain has no such place.');
    const chain = list.chain.slice(0, keep);
    if (chain.some(({ author }) => author === guardian)) return outOfTurn(`${guardian} has mixed this list already.`);
    if (list.turn && keep === list.chain.length) list.skipped.push(list.turn.guardian);
    list.chain = chain;
    list.turn = { index: state.size, guardian };
    return undefined;
  },

  shuffle(state, { author, body }) {
    const list = listBeingCounted(state, body.list);
    if (isRefusal(list)) return list;
    if (list.turn?.guardian !== author || list.turn.index !== body.turn)
      return outOfTurn(`It is not the turn of ${author} to mix.`);
    if (body.chain !== chainHashOf(state, list)) return anotherChain(author);
    const link = {
      index: state.size,
      author,
      input: list.chain.at(-1)?.output ?? null,
      output: body.output,
      proof: body.proof,
      chain: extendChainHash(author, body),
    };
    list.chain.push(link);
    list.shuffles.push(link);
    list.turn = undefined;
    return undefined;
  },

  'shuffle-complaint'(state, { author, body }) {
    const list = listBeingCounted(state, body.list);
    if (isRefusal(list)) return list;
    const about = list.chain.find(({ index }) => index === body.shuffle);
    if (!about || list.complaints.some((complaint) => complaint.author === author && complaint.about === about)) {
      return outOfTurn('A guardian complains once, and about a shuffle of the chain.');
    }
    if (body.chain !== about.chain) return anotherChain(author);
    list.complaints.push({ author, about });
    if (list.turn?.guardian === author) list.turn = undefined;
    return undefined;
  },

  'decryption-request'(state, { body }) {
    const list = listBeingCounted(state, body.list);
    if (isRefusal(list)) return list;
    if (list.allMayDecrypt) return outOfTurn('All guardians have been asked already.');
    list.allMayDecrypt = true;
    return undefined;
  },

  decryption(state, { author, body }) {
    const list = listBeingCounted(state, body.list);
    if (isRefusal(list)) return list;
    if (isKeptShut(state, list)) return outOfTurn('A small list is decrypted only with consent.');
    const end = decryptableOf(state, list);
    if (list.totals && !end) return outOfTurn('Totals are decrypted only once a quorum has signed the box.');
    if (end?.index !== body.shuffle) return outOfTurn('Only the end of a chain by a whole quorum is decrypted.');
    if (currentDecryptions(state, list).some((decryption) => decryption.author === author)) {
      return outOfTurn(`${author} has decrypted this list already.`);
    }
    if (body.chain !== end.chain) return anotherChain(author);
    list.decryptions.push({ index: state.size, author, of: end, shares: body.shares, proof: body.proof });
    return undefined;
  },
};
