/** What a member and the registrar tell each other about proxies, and how it is signed and sealed. */
import * as z from 'zod';
import { canonicalJson } from '../canonical-json.ts';
import { attempt } from '../crypto/attempt.ts';
import { fromBase64Url, fromHex, fromUtf8, toBase64Url, utf8 } from '../crypto/bytes.ts';
import { ED25519_SIGNATURE_LENGTH, ed25519Signer, type Ed25519Signer } from '../crypto/ed25519.ts';
import { hash, labelled } from '../crypto/hash.ts';
import type { Random } from '../crypto/random.ts';
import { seal, sealReply, unseal, unsealReply, X25519_KEY_LENGTH, type X25519Key } from '../crypto/sealing.ts';
import { fail } from '../refusal.ts';
import { base64, CardId } from '../schema.ts';

const [ProxyCode, Challenge] = [z.string().max(40), z.string().max(64)];

/** A card signs the first three. The other two are a principal's, signed with the key in their take-back code. */
export const ProxyQuestion = z.discriminatedUnion('ask', [
  z.strictObject({ ask: z.literal('overview') }),
  z.strictObject({ ask: z.literal('find'), code: ProxyCode }),
  z.strictObject({ ask: z.literal('name'), code: ProxyCode, challenge: Challenge }),
  z.strictObject({ ask: z.literal('standing') }),
  z.strictObject({ ask: z.literal('take-back'), challenge: Challenge }),
]);
export type ProxyQuestion = z.infer<typeof ProxyQuestion>;

const ProxyRequest = z.strictObject({
  card: CardId,
  question: ProxyQuestion,
  replyKey: base64(X25519_KEY_LENGTH),
  signature: base64(ED25519_SIGNATURE_LENGTH),
});
export type ProxyRequest = z.infer<typeof ProxyRequest>;

/** Without `startCode`, the registrar has lost it in a restore, or is replacing the card. */
export interface HeldBallot {
  readonly name: string;
  readonly hasVoted: boolean;
  readonly startCode?: string;
}

export type ProxyOverview =
  /** The card is another member's. It opens nothing else, so that handing it on gives no other vote away. */
  | { readonly is: 'held'; readonly principal: string }
  | {
      readonly is: 'own';
      readonly hasVoted: boolean;
      readonly principals: readonly HeldBallot[];
      /** For a member who wants this voter as their proxy. Absent while this voter can take no more. */
      readonly code?: string;
      readonly mayName: boolean;
    };

/** `unavailable`: the proxy has as many as the cap allows, or cannot vote themselves. `busy`: their card is being changed. */
export type NamingObstacle = 'unknown-code' | 'self' | 'unavailable' | 'is-proxy' | 'voted' | 'too-often' | 'busy';
/** `outdated`: this proxy's card was replaced since, or the member can no longer vote online. */
export type TakingBackObstacle = 'voted' | 'outdated' | 'busy';
/** How a principal gets the new card. */
export type CardDelivery = 'email' | 'sign-on' | 'organisers';

/** How long a principal can take a proxy back by the link in their notice. Without an address, they get no such link. */
export type TakeBackTerm = 'until-close' | 'until-vote' | 'by-organisers';

interface Refused<Obstacle> {
  readonly is: 'refused';
  readonly obstacle: Obstacle;
}

/** Unless `settled`, the registrar has the request, and the board does not have the new card yet. */
export interface Named {
  readonly is: 'named';
  readonly proxy: string;
  readonly settled: boolean;
  readonly takeBack: TakeBackTerm;
}

export interface TakenBack {
  readonly is: 'taken-back';
  readonly settled: boolean;
  readonly hasVoted: boolean;
  readonly delivery: CardDelivery;
}

export interface ProxyAnswers {
  overview: ProxyOverview;
  find:
    | { readonly is: 'found'; readonly proxy: string; readonly takeBack: TakeBackTerm; readonly challenge: string }
    | Named
    | Refused<NamingObstacle>;
  name: Named | Refused<NamingObstacle>;
  standing:
    | {
        readonly is: 'stands';
        readonly principal: string;
        readonly proxy: string;
        readonly hasVoted: boolean;
        readonly delivery: CardDelivery;
        readonly challenge: string;
      }
    | TakenBack
    | Refused<TakingBackObstacle>;
  'take-back': TakenBack | Refused<TakingBackObstacle>;
}

export function proxyRequestMessage(
  fingerprint: string,
  { card, question, replyKey }: Omit<ProxyRequest, 'signature'>,
): Uint8Array {
  return labelled('proxy-request', 'signed', fingerprint, card, canonicalJson(question), replyKey);
}

/** Every request is as long as this, and so is nearly every answer. */
const BLOCK_BYTES = { request: 512, answer: 4096 };

function padded(value: unknown, block: number): Uint8Array {
  const text = utf8(JSON.stringify(value));
  const bytes = utf8(' '.repeat(Math.ceil(text.length / block) * block));
  bytes.set(text);
  return bytes;
}

const parsed = (bytes: Uint8Array | undefined): unknown => attempt(() => JSON.parse((bytes && fromUtf8(bytes)) ?? ''));

export function sealRequest(registrarKey: string, fingerprint: string, request: ProxyRequest, random: Random): string {
  const message = padded(request, BLOCK_BYTES.request);
  return toBase64Url(seal(fromBase64Url(registrarKey), ['proxy-request', fingerprint], message, random));
}

export function unsealRequest(secretKey: Uint8Array, fingerprint: string, sealed: string): ProxyRequest {
  const opened = unseal(secretKey, ['proxy-request', fingerprint], fromBase64Url(sealed));
  return (
    ProxyRequest.safeParse(parsed(opened)).data ??
    fail('malformed', 'The request is not sealed to this registrar, or is damaged.')
  );
}

export function sealAnswer(replyKey: string, fingerprint: string, answer: unknown, random: Random): string {
  const message = padded(answer, BLOCK_BYTES.answer);
  const sealed = sealReply(fromBase64Url(replyKey), ['proxy-answer', fingerprint], message, random(X25519_KEY_LENGTH));
  return toBase64Url(sealed ?? fail('malformed', 'The reply key is of small order.'));
}

/** Only the registrar learnt the reply key, so an answer that opens is the registrar's. */
export function unsealAnswer(key: X25519Key, fingerprint: string, sealed: string): unknown {
  const answer = parsed(unsealReply(key, ['proxy-answer', fingerprint], fromBase64Url(sealed)));
  return answer ?? fail('invalid-card', 'The answer is not sealed to this browser.');
}

/** A principal has no card. Their take-back code is the id of the card that the proxy got, and 16 secret bytes. */
export function readTakeBackCode(code: string): { card: string; signer: Ed25519Signer } {
  const [, card, secret] = /^([0-9a-f]{32})([0-9a-f]{32})$/.exec(code) ?? [];
  if (!card || !secret) fail('mistyped-code', 'The link is not whole.');
  return { card, signer: ed25519Signer(hash('proxy-request', 'take-back key', card, fromHex(secret))) };
}
