/** Pedersen's key ceremony, with no dealer: one shared key for each element, and the codes keys. */
import type { Backend } from '../../crypto/backend.ts';
import { concat, equalBytes, fromBase64Url, split, toBase64Url } from '../../crypto/bytes.ts';
import { holdsIdentity } from '../../crypto/ciphertexts.ts';
import { decodeTrusted, type Elements, type Group } from '../../crypto/group.ts';
import { hash, hashHex } from '../../crypto/hash.ts';
import { prove, verifyProof, type Statement } from '../../crypto/preimage-proof.ts';
import { seededRandom, type Random } from '../../crypto/random.ts';
import { expandScalars, randomScalars, SHORT_BITS, toBigints, toScalars, type Scalars } from '../../crypto/scalars.ts';
import { seal, sealedLength, unseal } from '../../crypto/sealing.ts';
import { guardianId, manifestHash, type Manifest } from '../../election/manifest.ts';
import { Contribution, type PublicKeysOfElection } from '../../format/keys.ts';
import { at, range } from '../../lists.ts';
import { layoutOf } from './layout.ts';
import { elGamalSuiteFor } from './suite.ts';

export interface Ceremony {
  readonly manifest: Manifest;
  readonly manifestHash: string;
  readonly group: Group;
  readonly keyCount: number;
  readonly slotCount: number;
}

export interface Complaint {
  readonly accused: string;
  readonly reason: string;
}

/** What one guardian knows after the ceremony, as encoded scalars. */
export interface GuardianSecrets {
  /** Its share of each election key. */
  readonly shares: Uint8Array;
  /** The logarithm of each codes key, which every guardian knows. */
  readonly codesSecrets: Uint8Array;
}

/** The guardians' random values make the codes keys. Without those there is none, which a server could vary. */
const randomValueLength = ({ slotCount }: Ceremony): number => (slotCount > 0 ? 32 : 0);

export function ceremonyOf(manifest: Manifest, backend: Backend): Ceremony {
  const suite = elGamalSuiteFor(manifest.suite, backend);
  const { elementCount, slotCount } = layoutOf(manifest, suite);
  return { manifest, manifestHash: manifestHash(manifest), group: suite.group, keyCount: elementCount, slotCount };
}

/** Only its guardian can tell whether a sealed share is right, but anyone can tell whether it could be. */
export function hasSealedShares(ceremony: Ceremony, { shares }: Contribution): boolean {
  const length = sealedLength(randomValueLength(ceremony) + ceremony.keyCount * ceremony.group.scalars.byteLength);
  return shares.every((sealed) => fromBase64Url(sealed).length === length);
}

/** Published in the first round, so that nobody chooses a polynomial after seeing another's. */
export function commitmentHash(manifestHash: string, author: string, commitments: string): string {
  return hashHex('key-commitment', manifestHash, author, fromBase64Url(commitments));
}

export function ceremonyHash(manifestHash: string, contributions: readonly Contribution[]): string {
  return hashHex(
    'ceremony',
    manifestHash,
    contributions.map(({ commitments }) => fromBase64Url(commitments)),
  );
}

export function constantTermsStatement(ceremony: Ceremony, author: string, commitments: Uint8Array): Statement {
  const { group, keyCount } = ceremony;
  const constants = split(commitments, group.elementLength).slice(0, keyCount);
  return {
    label: 'key-proof',
    context: [ceremony.manifestHash, author, commitments],
    witnesses: constants.map(() => 'full'),
    equations: constants.map((constant, index) => ({ image: [constant], terms: [[group.generator, index]] })),
  };
}

export function sharesPurpose(ceremony: Ceremony, from: number, to: number): string[] {
  return ['shares', ceremony.manifestHash, guardianId(from), guardianId(to)];
}

function valueHashOf(ceremony: Ceremony, author: string, randomValue: Uint8Array): string | undefined {
  return randomValue.length > 0 ? hashHex('codes-value', ceremony.manifestHash, author, randomValue) : undefined;
}

/** The polynomials follow from `seed`, so a guardian that restarts between the rounds opens what it committed to. */
export function contribute(ceremony: Ceremony, number: number, seed: Uint8Array, random: Random): Contribution {
  const { manifest, group, keyCount } = ceremony;
  const field = group.scalars;
  const secretRandom = seededRandom(seed);
  const randomValue = secretRandom(randomValueLength(ceremony));
  const coefficients = range(manifest.quorum).map(() => randomScalars(field, secretRandom, keyCount));
  const commitments = concat(coefficients.map((degree) => group.encode(group.powBase(group.generator, degree))));
  const statement = constantTermsStatement(ceremony, guardianId(number), commitments);

  const shares = manifest.authorities.guardians.map(({ keys }, index) => {
    const x = toScalars(field, [BigInt(index + 1)]);
    const share = coefficients.reduceRight((value, coefficient) => field.add(field.multiply(value, x), coefficient));
    const purpose = sharesPurpose(ceremony, number, index + 1);
    return toBase64Url(seal(fromBase64Url(keys.xwing), purpose, concat([randomValue, share.bytes]), random));
  });
  const proof = prove(group, statement, toBigints(field, at(coefficients, 0)), random);
  const valueHash = valueHashOf(ceremony, guardianId(number), randomValue);
  return { commitments: toBase64Url(commitments), proof: toBase64Url(proof), ...(valueHash && { valueHash }), shares };
}

function commitmentsByDegree(ceremony: Ceremony, { commitments }: Contribution): Elements[] {
  const { group, keyCount } = ceremony;
  return split(fromBase64Url(commitments), keyCount * group.elementLength).map((bytes) => decodeTrusted(group, bytes));
}

/** `g` to each polynomial's value at `x`. */
function valuesAt({ group }: Ceremony, degrees: readonly Elements[], x: number): Elements {
  const exponent = toScalars(group.scalars, [BigInt(x)]);
  return degrees.reduceRight((value, commitment) => group.multiply(group.powUnsafe(value, exponent), commitment));
}

/** What anyone can check. More than `quorum` commitments a polynomial would silently raise the quorum. */
export function checkContributions(
  ceremony: Ceremony,
  contributions: readonly Contribution[],
  random: Random,
): Complaint | undefined {
  const { manifest, group, keyCount } = ceremony;
  for (const [index, contribution] of contributions.entries()) {
    const accused = guardianId(index + 1);
    const commitments = fromBase64Url(contribution.commitments);
    if (group.decode(commitments)?.length !== keyCount * manifest.quorum) {
      return { accused, reason: `Its commitments are not ${manifest.quorum} elements of the group for each key.` };
    }
    if (holdsIdentity(group, commitments)) return { accused, reason: 'One of its commitments is the identity.' };
    const statement = constantTermsStatement(ceremony, accused, commitments);
    if (verifyProof(group, statement, fromBase64Url(contribution.proof), random)) {
      return { accused, reason: 'It does not prove that it knows its part of the keys.' };
    }
  }
  return undefined;
}

/** From checked contributions: the election keys for `x = 0`, or the keys of guardian `x`'s shares. */
export function jointKeysAt(ceremony: Ceremony, contributions: readonly Contribution[], x: number): Uint8Array {
  const { group } = ceremony;
  const joint = contributions
    .map((contribution) => commitmentsByDegree(ceremony, contribution))
    .reduce((total, degrees) => total.map((degree, index) => group.multiply(degree, at(degrees, index))));
  return group.encode(valuesAt(ceremony, joint, x));
}

/** A guardian opens and checks what it was sent, and derives the keys that it will sign. */
export function receiveShares(
  ceremony: Ceremony,
  contributions: readonly Contribution[],
  guardian: { number: number; xwingSecret: Uint8Array },
  random: Random,
): { secrets: GuardianSecrets; keys: PublicKeysOfElection } | Complaint {
  const { group, keyCount, slotCount } = ceremony;
  const field = group.scalars;
  const complaint = checkContributions(ceremony, contributions, random);
  if (complaint) return complaint;

  const received: { randomValue: Uint8Array; share: Scalars }[] = [];
  for (const [index, contribution] of contributions.entries()) {
    const accused = guardianId(index + 1);
    const sealed = fromBase64Url(at(contribution.shares, guardian.number - 1));
    const opened = unseal(guardian.xwingSecret, sharesPurpose(ceremony, index + 1, guardian.number), sealed);
    const share = opened && field.decode(opened.subarray(randomValueLength(ceremony)));
    if (!opened || share?.length !== keyCount) return { accused, reason: 'Its shares cannot be opened.' };
    const expected = valuesAt(ceremony, commitmentsByDegree(ceremony, contribution), guardian.number);
    if (!equalBytes(group.encode(group.powBase(group.generator, share)), group.encode(expected))) {
      return { accused, reason: 'Its shares do not match its commitments.' };
    }
    const randomValue = opened.subarray(0, randomValueLength(ceremony));
    if (valueHashOf(ceremony, accused, randomValue) !== contribution.valueHash) {
      return { accused, reason: 'Its random value does not match its hash.' };
    }
    received.push({ randomValue, share });
  }

  const codesSeed = hash(
    'codes-key',
    ceremony.manifestHash,
    received.map(({ randomValue }) => randomValue),
  );
  const codesSecrets = expandScalars(field, codesSeed, slotCount, SHORT_BITS);
  const shares = received.map(({ share }) => share).reduce((sum, share) => field.add(sum, share));
  return {
    secrets: { shares: shares.bytes, codesSecrets: codesSecrets.bytes },
    keys: {
      keys: toBase64Url(jointKeysAt(ceremony, contributions, 0)),
      codesKeys: toBase64Url(group.encode(group.powBase(group.generator, codesSecrets))),
    },
  };
}

/** Why the signed keys are wrong, if they are. The contributions must have been checked. */
export function checkSignedKeys(
  ceremony: Ceremony,
  contributions: readonly Contribution[],
  signed: PublicKeysOfElection,
): string | undefined {
  const { group, slotCount } = ceremony;
  const [keys, codesKeys] = [fromBase64Url(signed.keys), fromBase64Url(signed.codesKeys)];
  if (!equalBytes(keys, jointKeysAt(ceremony, contributions, 0))) return 'The keys do not follow from the commitments.';
  if (group.decode(codesKeys)?.length !== slotCount) return 'A codes key is outside the group.';
  return holdsIdentity(group, concat([keys, codesKeys])) ? 'A key is the identity.' : undefined;
}
