/** Records that each fail one check of the verifier. Every party signs again, so that no mere hash gives a fault away. */
import { lockMessage } from '../casting/return-codes/statements.ts';
import { fromBase64Url, toBase64Url } from '../crypto/bytes.ts';
import { issueCertificate, readCertificate } from '../crypto/certificate.ts';
import { encodeItem } from '../crypto/items.ts';
import { cardDigest, decodeCard, encodeCard, splitCardList } from '../election/public-card.ts';
import { ballotMessage } from '../format/ballots.ts';
import { party } from './parties.ts';

export const nth = (entries, type, position = 0) => entries.filter((entry) => entry.type === type).at(position);
export const indexOf = (entries, type, position = 0) => entries.indexOf(nth(entries, type, position));

/** Changes the bytes behind a text in base64url. */
export const recode = (text, change) => toBase64Url(change(new Uint8Array(fromBase64Url(text))));

/** Signs a changed ballot with the card's own key. */
export function signedAgain(played, card, ballot) {
  const { fingerprint, suite } = played.election;
  const signature = suite.voterKeys.sign(
    played.unlock(card).privateKey,
    ballotMessage(fingerprint, ballot),
    played.random,
  );
  return { ...ballot, signature: toBase64Url(signature) };
}

export function lockBy(played, guardian, ballot) {
  return {
    guardian,
    signature: toBase64Url(party(guardian).signer.sign(lockMessage(played.voteOf(ballot), guardian))),
  };
}

/** A ballot's entry as corrupt guardians and its voter would make it, whatever the ballot holds. */
export function confirmedAnyway(played, card, ballot) {
  const locks = played.quorum.map((guardian) => lockBy(played, guardian, ballot));
  return { ballot, locks, confirmation: played.confirmation(card, ballot) };
}

/** The record in which `change(body)` has replaced the body of the first ballot's entry. */
export function withConfirmed(played, change) {
  return played.record().forge((entries) => {
    const entry = nth(entries, 'ballot');
    entry.body = { ...entry.body, ...change(entry.body, nth(entries, 'ballot', 1).body) };
  });
}

/** The record in which the first voter signed, and got locks for, a ballot with the parts that `change` gives. */
export function withBallot(played, change) {
  return withConfirmed(played, ({ ballot }, other) => {
    const changed = signedAgain(played, played.cards[0], { ...ballot, ...change(ballot, other.ballot) });
    return confirmedAnyway(played, played.cards[0], changed);
  });
}

/** The record in which `change` has replaced the first batch's list of cards. */
export function withCards(played, change) {
  return played.record().forge((entries, record) => {
    const { body } = nth(entries, 'cards');
    const cards = splitCardList(record.blobs.get(body.cards)).map(decodeCard);
    body.cards = record.store(encodeItem(change(cards).map(encodeCard)));
  });
}

/** The card with a certificate that fits its data again, but for what `subject`, `issuer` and `time` say. */
export function certifiedAgain(played, card, { subject = {}, issuer = 'registrar', time = undefined } = {}) {
  const { fingerprint, manifest } = played.election;
  const old = readCertificate(card.certificate, manifest.createdAt).subject;
  const fresh = { ...old, digest: cardDigest(fingerprint, card), ...subject };
  return { ...card, certificate: issueCertificate(fresh, time ?? manifest.createdAt, party(issuer).signer) };
}

/** The record in which the blob that an entry names under `key` is changed, and named anew. */
export function withBlob(played, type, position, key, change) {
  return played.record().forge((entries, record) => {
    const { body } = nth(entries, type, position);
    body[key] = record.store(change(record.blobs.get(body[key]).slice()));
  });
}

/** The record in which the server signed a checkpoint over another text for one entry. */
export function withText(played, type, change) {
  const record = played.record();
  const index = record.texts.findIndex((text) => JSON.parse(text).type === type);
  record.texts[index] = change(record.texts[index]);
  return record.signCheckpoint();
}

/** The record in which `taker`, of the first batch, is certified with the `key`, `confirmationKey` or `signingKey` of `giver`. */
export function withSharedKey(played, name, { published: giver }, taker) {
  const { publicKey } = readCertificate(giver.certificate, played.manifest.createdAt).subject;
  const shared = (card) =>
    name === 'signingKey'
      ? certifiedAgain(played, card, { subject: { publicKey } })
      : certifiedAgain(played, { ...card, [name]: giver[name] });
  return withCards(played, (cards) => cards.map((card) => (card.id === taker.printed.id ? shared(card) : card)));
}
