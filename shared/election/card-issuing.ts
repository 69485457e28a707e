/** What every card has, whatever the scheme: a signing key, a certificate and a keystore. */
import { toBase64Url, toHex } from '../crypto/bytes.ts';
import { issueCertificate } from '../crypto/certificate.ts';
import type { Ed25519Signer } from '../crypto/ed25519.ts';
import { contentHash } from '../crypto/hash.ts';
import { createKeystore } from '../crypto/keystore.ts';
import type { Random } from '../crypto/random.ts';
import { LockedCard, NO_CODES, PrintedCard } from '../format/cards.ts';
import type { Election } from './election.ts';
import { cardDigest, type CardPlace, type PublicCard } from './public-card.ts';
import { drawCode, loginTokenHash, startSecrets } from './typed-codes.ts';

export interface IssuedCard {
  readonly printed: PrintedCard;
  readonly published: PublicCard;
  readonly locked: LockedCard;
}

export const MASTER_KEY_LENGTH = 32;

/** What a casting scheme adds to a card. Each part may be empty. */
interface SchemeParts {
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
  { key, exponent, confirmationKey, tables }: SchemeParts,
  random: Random,
): IssuedCard {
  const { id, style, unit, weight } = printed;
  const certified = {
    id,
    style,
    unit,
    ...(weight && { weight }),
    key,
    confirmationKey,
    tables: tables.map(contentHash),
  };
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

const NONE = new Uint8Array();

/** Draws one card for each place. It has a start code and a signing key, and no other code. */
export function issuePlainCards(
  election: Election,
  registrar: Ed25519Signer,
  places: readonly CardPlace[],
  random: Random,
): IssuedCard[] {
  return places.map(({ style, unit, weight }) => {
    const [id, startCode] = [toHex(random(16)), drawCode('start', random)];
    const parts = { key: NONE, exponent: NONE, confirmationKey: NONE, tables: [] };
    return certifyCard(
      election,
      registrar,
      { id, style, unit, ...(weight && { weight }), startCode, ...NO_CODES },
      parts,
      random,
    );
  });
}
