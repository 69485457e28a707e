/** What the board shows of a card. It has no name. A casting scheme may leave its two keys and its tables empty. */
import { MAX_TOTAL_WEIGHT } from '../count/weight.ts';
import { fromBigEndian, fromHex, toBigEndian, toHex } from '../crypto/bytes.ts';
import { readCertificate } from '../crypto/certificate.ts';
import { ED25519_KEY_LENGTH, type SignatureCheck } from '../crypto/ed25519.ts';
import { hashHex } from '../crypto/hash.ts';
import { decodeItem, encodeItem, type Item } from '../crypto/items.ts';
import { compareText } from '../lists.ts';
import { isRefusal, refuse, type Refusal } from '../refusal.ts';
import type { Election } from './election.ts';
import { ed25519KeyOf } from './statements.ts';

/** What a card says of its voter. */
export interface CardPlace {
  readonly style: string;
  readonly unit: string;
  /** Whole, on the manifest's scale, where it has one. */
  readonly weight?: number | undefined;
}

export interface PublicCard extends CardPlace {
  readonly id: string;
  /** `K = g^k`, encoded. */
  readonly key: Uint8Array;
  readonly confirmationKey: Uint8Array;
  /** The SHA-256 of each guardian's code table. */
  readonly tables: readonly string[];
  readonly certificate: Uint8Array;
}

export const MAX_CARDS_PER_BATCH = 2000;
const WEIGHT_LENGTH = 8;

function certifiedItems(card: Omit<PublicCard, 'certificate'>): Item[] {
  const weight = card.weight === undefined ? [] : [toBigEndian(BigInt(card.weight), WEIGHT_LENGTH)];
  return [card.id, card.style, card.unit, card.key, card.confirmationKey, card.tables.map(fromHex), ...weight];
}

/** The certificate holds this hash, so a voter's device can check its tables against the registrar's signature. */
export function cardDigest(fingerprint: string, card: Omit<PublicCard, 'certificate'>): string {
  return hashHex('card', fingerprint, ...certifiedItems(card));
}

export function encodeCard(card: PublicCard): Uint8Array {
  return encodeItem([...certifiedItems(card), card.certificate]);
}

const isBytes = (item: unknown, length?: number): item is Uint8Array =>
  item instanceof Uint8Array && (length === undefined || item.length === length);

export function decodeCard(bytes: Uint8Array): PublicCard | undefined {
  // A copy, since a view sent to a worker would take its whole batch along.
  const items = decodeItem(new Uint8Array(bytes));
  if (!Array.isArray(items) || ![7, 8].includes(items.length)) return undefined;
  const [id, style, unit, key, confirmationKey, tables, weighs] = items.slice(0, -1) as Item[];
  const certificate: unknown = items.at(-1);
  if (typeof id !== 'string' || !/^[0-9a-f]{32}$/.test(id)) return undefined;
  if (typeof style !== 'string' || typeof unit !== 'string') return undefined;
  if (!isBytes(key) || !isBytes(certificate)) return undefined;
  if (!Array.isArray(tables) || !tables.every((table) => isBytes(table, 32))) return undefined;
  if (!isBytes(confirmationKey, tables.length > 0 ? ED25519_KEY_LENGTH : 0)) return undefined;
  const card = { id, style, unit, key, confirmationKey, tables: tables.map(toHex), certificate };
  if (weighs === undefined) return card;
  const weight = isBytes(weighs, WEIGHT_LENGTH) ? Number(fromBigEndian(weighs)) : 0;
  return weight >= 1 && weight <= MAX_TOTAL_WEIGHT ? { ...card, weight } : undefined;
}

/** A batch's blob. Sorting by the random ids hides the order of the roll. */
export function encodeCardList(cards: readonly PublicCard[]): Uint8Array {
  return encodeItem(cards.toSorted((left, right) => compareText(left.id, right.id)).map(encodeCard));
}

/** Each card of a batch's blob, still encoded. */
export function splitCardList(blob: Uint8Array): Uint8Array[] | undefined {
  const items = decodeItem(blob);
  return Array.isArray(items) && items.every((item) => isBytes(item)) ? items : undefined;
}

/** The voter's public key, and the registrar's signature that is left to check. */
export function readCardCertificate(
  election: Election,
  card: PublicCard,
): { voterKey: Uint8Array; signature: SignatureCheck } | Refusal {
  const { fingerprint, manifest } = election;
  const certificate = readCertificate(card.certificate, manifest.createdAt);
  if (isRefusal(certificate)) return refuse('invalid-card', certificate.message);
  const { subject, signed, signature } = certificate;
  if (subject.fingerprint !== fingerprint) return refuse('invalid-card', 'The certificate is for another election.');
  if (subject.card !== card.id || subject.digest !== cardDigest(fingerprint, card)) {
    return refuse('invalid-card', 'The certificate is for another card.');
  }
  const publicKey = ed25519KeyOf(manifest.authorities.registrar);
  return { voterKey: subject.publicKey, signature: { publicKey, message: signed, signature } };
}
