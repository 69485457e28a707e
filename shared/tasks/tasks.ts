/** All heavy cryptography, as functions of plain data. A `Runner` decides on which thread or machine they run. */
import { answerBallots, type BallotToAnswer } from '../casting/return-codes/answers.ts';
import type { Ballot } from '../casting/return-codes/ballot.ts';
import {
  checkBallots,
  checkCards,
  checkConfirmedBallots,
  type BallotOnBoard,
} from '../casting/return-codes/ballot-checks.ts';
import type { Marks } from '../contests/kind.ts';
import { concat, piece } from '../crypto/bytes.ts';
import type { Ciphertexts } from '../crypto/ciphertexts.ts';
import {
  combineShares,
  decryptShares,
  verifyShares,
  type DecryptionContext,
  type DecryptionShares,
} from '../crypto/decryption.ts';
import { ed25519Signer, type SignatureCheck } from '../crypto/ed25519.ts';
import { contentHash } from '../crypto/hash.ts';
import type { Random } from '../crypto/random.ts';
import { toBigints } from '../crypto/scalars.ts';
import { shuffle, verifyShuffle, type Shuffle, type ShuffleContext } from '../crypto/shuffle.ts';
import { issueCards } from '../election/card-issuing.ts';
import {
  codeElectionOf,
  commonElectionOf,
  type CodeElection,
  type PublicKeysOfElection,
} from '../election/election.ts';
import type { Manifest } from '../election/manifest.ts';
import type { PublicCard } from '../election/public-card.ts';
import { at } from '../lists.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import * as ceremony from '../tally/shuffle/ceremony.ts';
import type { Contribution } from '../tally/shuffle/ceremony.ts';
import { contestLayoutOf } from '../tally/shuffle/mix-lists.ts';
import { readPlaintexts } from '../tally/shuffle/plaintexts.ts';
import { ONION_TASKS } from '../tally/trip-wires/onion/tasks.ts';
import { tasksWithin, type TaskEnvironment } from './environment.ts';
import { ONION_ELECTION_TASKS } from './onion-election-tasks.ts';

export { referenceTo, type ElectionReference, type TaskEnvironment } from './environment.ts';

const inElection = tasksWithin(codeElectionOf);
const inAnyElection = tasksWithin(commonElectionOf);

function inCeremony<Input, Output>(task: (of: ceremony.Ceremony, input: Input, random: Random) => Output) {
  return (input: Input & { manifest: Manifest }, { backend, random }: TaskEnvironment): Output =>
    task(ceremony.ceremonyOf(input.manifest, backend), input, random);
}

export interface ListWork {
  readonly list: number;
  readonly contest: string;
  readonly author: string;
  readonly input: Ciphertexts;
}

function shuffleContext(election: CodeElection, { list, contest, author }: ListWork): ShuffleContext {
  const keys = contestLayoutOf(election, contest).elements.map(({ number }) => at(election.keys, number));
  return { fingerprint: election.fingerprint, author, list, keys };
}

/** `shareKeys` is `jointKeysAt` for the author: one for every element of the election. */
function decryptionContext(election: CodeElection, work: ListWork & { shareKeys: Uint8Array }): DecryptionContext {
  const { elementLength } = election.suite.group;
  const shareKeys = contestLayoutOf(election, work.contest).elements.map(({ number }) =>
    piece(work.shareKeys, elementLength, number),
  );
  return { fingerprint: election.fingerprint, author: work.author, list: work.list, shareKeys };
}

export interface NamedBlob {
  readonly name: string;
  readonly content: Uint8Array;
}

export const namedBlob = (content: Uint8Array): NamedBlob => ({ name: contentHash(content), content });

export const TASKS = {
  ...ONION_TASKS,
  ...ONION_ELECTION_TASKS,

  contribute: inCeremony((of, input: { number: number; seed: Uint8Array }, random) =>
    ceremony.contribute(of, input.number, input.seed, random),
  ),

  receiveShares: inCeremony(
    (of, input: { contributions: Contribution[]; number: number; xwingSecret: Uint8Array }, random) =>
      ceremony.receiveShares(of, input.contributions, input, random),
  ),

  checkContributions: inCeremony((of, input: { contributions: Contribution[] }, random) =>
    ceremony.checkContributions(of, input.contributions, random),
  ),

  checkSignedKeys: inCeremony((of, input: { contributions: Contribution[]; signed: PublicKeysOfElection }) =>
    ceremony.checkSignedKeys(of, input.contributions, input.signed),
  ),

  shareKeys: inCeremony((of, input: { contributions: Contribution[]; number: number }) =>
    ceremony.jointKeysAt(of, input.contributions, input.number),
  ),

  issueCards: inElection(
    (election, input: { signingSeed: Uint8Array; masterKeys: Uint8Array[]; style: string; units: string[] }, random) =>
      issueCards(
        election,
        { registrar: ed25519Signer(input.signingSeed), masterKeys: input.masterKeys },
        input.style,
        input.units,
        random,
      ),
  ),

  checkCards: inAnyElection((election, input: { cards: PublicCard[] }, random) =>
    checkCards(election, input.cards, random),
  ),

  checkVoterSignatures: inAnyElection((election, input: { checks: SignatureCheck[] }, random) =>
    election.suite.voterKeys.verify(input.checks, random),
  ),

  checkSignatures: (input: { checks: SignatureCheck[] }, { backend, random }: TaskEnvironment): boolean[] =>
    backend.verifyEd25519(input.checks, random),

  checkBallots: inElection((election, input: { items: { card: PublicCard; ballot: Ballot }[] }, random) =>
    checkBallots(election, input.items, random),
  ),

  checkConfirmedBallots: inElection((election, input: { items: BallotOnBoard[] }, random) =>
    checkConfirmedBallots(election, input.items, random),
  ),

  answerBallots: inElection(
    (
      election,
      input: {
        id: string;
        signingSeed: Uint8Array;
        codesSecrets: Uint8Array;
        replySeed: Uint8Array;
        items: BallotToAnswer[];
      },
      random,
    ) => answerBallots(election, { ...input, signer: ed25519Signer(input.signingSeed) }, input.items, random),
  ),

  shuffle: inElection((election, work: ListWork, random) => {
    const { output, proof } = shuffle(election.suite.group, shuffleContext(election, work), work.input, random);
    return { output: namedBlob(output.bytes), proof: namedBlob(proof) };
  }),

  verifyShuffle: inElection((election, work: ListWork & Shuffle, random) =>
    verifyShuffle(election.suite.group, shuffleContext(election, work), work.input, work, random),
  ),

  /** `secretShares` is as in `GuardianSecrets`. */
  decrypt: inElection((election, work: ListWork & { shareKeys: Uint8Array; secretShares: Uint8Array }, random) => {
    const { group } = election.suite;
    const { elements } = contestLayoutOf(election, work.contest);
    const bytes = concat(elements.map(({ number }) => piece(work.secretShares, group.scalars.byteLength, number)));
    const secrets = toBigints(group.scalars, { bytes, length: elements.length, bits: group.scalars.bits });
    const { shares, proof } = decryptShares(group, decryptionContext(election, work), work.input, secrets, random);
    return { shares: namedBlob(shares), proof };
  }),

  verifyShares: inElection((election, work: ListWork & DecryptionShares & { shareKeys: Uint8Array }, random) =>
    verifyShares(election.suite.group, decryptionContext(election, work), work.input, work, random),
  ),

  openList: inElection(
    (
      election,
      work: { contest: string; input: Ciphertexts; quorum: { x: number; shares: Uint8Array }[] },
    ): (Marks | undefined)[] | Refusal => {
      const plaintexts = combineShares(election.suite.group, work.input, work.quorum);
      return isRefusal(plaintexts)
        ? plaintexts
        : readPlaintexts(election, contestLayoutOf(election, work.contest), plaintexts);
    },
  ),
};
