/** The registrar's drawing of cards. */
import * as z from 'zod';
import * as table from '../casting/return-codes/code-table.ts';
import { concat, fromBase64Url, piece, toBase64Url, toHex } from '../crypto/bytes.ts';
import { issueCertificate } from '../crypto/certificate.ts';
import type { Ed25519Signer } from '../crypto/ed25519.ts';
import { decodeTrusted, type Elements } from '../crypto/group.ts';
import { contentHash } from '../crypto/hash.ts';
import { createKeystore } from '../crypto/keystore.ts';
import { integerSource, type Random } from '../crypto/random.ts';
import { randomScalars, sliceScalars, type Scalars } from '../crypto/scalars.ts';
import { seal } from '../crypto/sealing.ts';
import { at, range } from '../lists.ts';
import { base64, CardId, Digest, Id } from '../schema.ts';
import type { CodeElection, Election } from './election.ts';
import { optionNumbers, styleOf, type StyleLayout } from './layout.ts';
import { cardDigest, tableHolders, type PublicCard } from './public-card.ts';
import { masterKeyPurpose } from './statements.ts';
import { confirmationSigner, drawCode, loginTokenHash, startSecrets } from './typed-codes.ts';

/** What is printed on a card. Only its voter may see it. Without return codes, every code but the first is empty. */
export const PrintedCard = z.strictObject({
  id: CardId,
  style: Id,
  unit: Id,
  startCode: z.string(),
  /** By contest of the style, then by field, then by option. */
  returnCodes: z.array(z.array(z.array(z.string()))),
  confirmationCode: z.string(),
  finalisationCode: z.string(),
});
export type PrintedCard = z.infer<typeof PrintedCard>;

/** What the server keeps for a card. None of it opens without the start code or the guardians. */
export const LockedCard = z.strictObject({
  id: CardId,
  tokenHash: Digest,
  keystore: base64(),
  /** The same without `k`, which takes its place once the card can vote no more. Not in version 1, nor for onions. */
  receiptKeystore: base64().optional(),
  tables: z.array(base64()),
  /** The `factorTags`, where the election asks for a second factor. */
  factors: z.array(Digest).min(1).max(2).optional(),
});
export type LockedCard = z.infer<typeof LockedCard>;

export interface IssuedCard {
  readonly printed: PrintedCard;
  readonly published: PublicCard;
  readonly locked: LockedCard;
}

export interface Issuer {
  readonly registrar: Ed25519Signer;
  /** `M_j` for each guardian, fresh for the batch. */
  readonly masterKeys: readonly Uint8Array[];
}

export const MASTER_KEY_LENGTH = 32;

export function drawMasterKeys(election: Election, random: Random): Uint8Array[] {
  return tableHolders(election.manifest).map(() => random(MASTER_KEY_LENGTH));
}

/** For the batch's entry. `cardList` is the name of its blob. */
export function sealMasterKeys(
  election: Election,
  masterKeys: readonly Uint8Array[],
  cardList: string,
  random: Random,
): string[] {
  return tableHolders(election.manifest).map(({ id, keys }, index) => {
    const purpose = masterKeyPurpose(election.fingerprint, id, cardList);
    return toBase64Url(seal(fromBase64Url(keys.xwing), purpose, at(masterKeys, index), random));
  });
}

type Below = (bound: number) => number;

const drawDigits = (digits: number, below: Below): string => String(below(10 ** digits)).padStart(digits, '0');

function drawReturnCodes(style: StyleLayout, below: Below): PrintedCard['returnCodes'] {
  return style.contests.map(({ fields }) => {
    const used = new Set<string>();
    const drawUnused = (): string => {
      const code = drawDigits(table.RETURN_CODE_DIGITS, below);
      if (used.has(code)) return drawUnused();
      used.add(code);
      return code;
    };
    return fields.map(({ options }) => options.map(drawUnused));
  });
}

function makeTables(
  election: CodeElection,
  masterKeys: readonly Uint8Array[],
  printed: PrintedCard,
  partialCodes: readonly Uint8Array[],
  below: Below,
): Uint8Array[] {
  const fieldOfOption = styleOf(election.layout, printed.style).fields.flatMap((field) =>
    field.options.map(() => field.number),
  );
  const names: table.RowName[] = fieldOfOption.map((field, index) => ({ field, partialCode: at(partialCodes, index) }));
  names.push('finalisation');
  const shares = [...printed.returnCodes.flat(2), printed.finalisationCode].map((code) =>
    table.splitCode(code, masterKeys.length, election.manifest.quorum, below),
  );
  return masterKeys.map((masterKey, guardian) =>
    table.makeTable(
      names.map((name, index) => {
        const key = table.rowKey(masterKey, election.fingerprint, printed.id, name);
        return table.makeRow(key, name, at(at(shares, index), guardian));
      }),
    ),
  );
}

/** For each card, `K` and then every option's partial return code. One base at a time lets a back end use a table. */
function powersFor(election: CodeElection, style: StyleLayout, exponents: Scalars): Uint8Array[][] {
  const { group } = election.suite;
  const bases = [group.generator, ...optionNumbers(style.fields).map((option) => election.option(option))];
  const raise = (base: Uint8Array): Elements =>
    exponents.length > 1 ? group.powBase(base, exponents) : group.pow(decodeTrusted(group, base), exponents);
  const byBase = bases.map((base) => group.encode(raise(base)));
  return range(exponents.length).map((card) => byBase.map((powers) => piece(powers, group.elementLength, card)));
}

/** What return codes add to a card. */
interface CodeParts {
  readonly key: Uint8Array;
  readonly exponent: Uint8Array;
  readonly confirmationKey: Uint8Array;
  readonly tables: readonly Uint8Array[];
}

/** Gives a card its signing key, its certificate and its keystore. */
export function certifyCard(
  { fingerprint, manifest, suite }: Election,
  registrar: Ed25519Signer,
  printed: PrintedCard,
  { key, exponent, confirmationKey, tables }: CodeParts,
  random: Random,
): IssuedCard {
  const { id, style, unit } = printed;
  const certified = { id, style, unit, key, confirmationKey, tables: tables.map(contentHash) };
  const { privateKey, publicKey } = suite.voterKeys.generate(random);
  const subject = { fingerprint, card: id, digest: cardDigest(fingerprint, certified), publicKey };
  const certificate = issueCertificate(subject, manifest.createdAt, registrar);
  const { loginToken, keystorePassword } = startSecrets(manifest.id, printed.startCode);
  const keystoreWith = (k: Uint8Array): string =>
    toBase64Url(createKeystore({ privateKey, certificate, exponent: k, fingerprint }, keystorePassword, random));
  return {
    printed,
    published: { ...certified, certificate },
    locked: {
      id,
      tokenHash: loginTokenHash(loginToken),
      keystore: keystoreWith(exponent),
      ...(manifest.version > 1 && exponent.length > 0 && { receiptKeystore: keystoreWith(new Uint8Array()) }),
      tables: tables.map(toBase64Url),
    },
  };
}

/** Draws one card of the style for each of the units given. */
export function issueCards(
  election: CodeElection,
  issuer: Issuer,
  styleId: string,
  units: readonly string[],
  random: Random,
): IssuedCard[] {
  const { fingerprint, suite } = election;
  const field = suite.group.scalars;
  const style = styleOf(election.layout, styleId);
  const below = integerSource(random, 1024);
  const exponents = randomScalars(field, random, units.length);

  return powersFor(election, style, exponents).map((powers, index) => {
    const place = { id: toHex(random(16)), style: styleId, unit: at(units, index) };
    const printed: PrintedCard = {
      ...place,
      startCode: drawCode('start', random),
      returnCodes: drawReturnCodes(style, below),
      confirmationCode: drawCode('confirmation', random),
      finalisationCode: drawDigits(table.FINALISATION_CODE_DIGITS, below),
    };
    const tables = makeTables(election, issuer.masterKeys, printed, powers.slice(1), below);
    const codeParts = {
      key: concat([at(powers, 0)]),
      exponent: sliceScalars(field, exponents, index, index + 1).bytes,
      confirmationKey: confirmationSigner(fingerprint, place.id, printed.confirmationCode).publicKey,
      tables,
    };
    return certifyCard(election, issuer.registrar, printed, codeParts, random);
  });
}
