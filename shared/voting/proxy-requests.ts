/** A member's side of proxies: finding the ballots that they hold, naming a proxy, and taking one back. */
import { createClient } from '../api/client.ts';
import { PROXY_REQUEST_ROUTE } from '../api/proxies.ts';
import { toBase64Url } from '../crypto/bytes.ts';
import { X25519_KEY_LENGTH, x25519Key } from '../crypto/sealing.ts';
import type { Manifest } from '../election/manifest.ts';
import {
  proxyRequestMessage,
  readTakeBackCode,
  sealRequest,
  unsealAnswer,
  type ProxyAnswers,
  type ProxyOverview,
  type ProxyQuestion,
} from '../election/proxy-messages.ts';
import { readTyped } from './card-session.ts';
import type { Connection, LoggedInCard } from './log-in.ts';

type Line = Pick<Connection, 'transport' | 'random'>;

export interface InProxyElection {
  readonly manifest: Manifest;
  readonly fingerprint: string;
}

/** Who asks, and about which card. */
export interface Asker extends Line, InProxyElection {
  readonly card: string;
  sign(message: Uint8Array): Uint8Array;
}

export function cardHolder(
  { transport, random }: Line,
  { election, voter }: Pick<LoggedInCard, 'election' | 'voter'>,
): Asker {
  const { manifest, fingerprint, suite } = election;
  const sign = (message: Uint8Array): Uint8Array => suite.voterKeys.sign(voter.privateKey, message, random);
  return { transport, random, manifest, fingerprint, card: voter.card.id, sign };
}

export function principal(
  { transport, random }: Line,
  { manifest, fingerprint }: InProxyElection,
  takeBackCode: string,
): Asker {
  const { card, signer } = readTakeBackCode(takeBackCode);
  return { transport, random, manifest, fingerprint, card, sign: (message) => signer.sign(message) };
}

export async function askRegistrar<Question extends ProxyQuestion>(
  { transport, random, manifest, fingerprint, card, sign }: Asker,
  question: Question,
): Promise<ProxyAnswers[Question['ask']]> {
  const key = x25519Key(random(X25519_KEY_LENGTH));
  const request = { card, question, replyKey: toBase64Url(key.publicKey) };
  const signature = toBase64Url(sign(proxyRequestMessage(fingerprint, request)));
  const sealed = sealRequest(manifest.authorities.registrar.keys.xwing, fingerprint, { ...request, signature }, random);
  const answer = await createClient(transport)(PROXY_REQUEST_ROUTE, { election: manifest.id }, { sealed });
  return unsealAnswer(key, fingerprint, answer.sealed) as ProxyAnswers[Question['ask']];
}

export const proxyOverview = (holder: Asker): Promise<ProxyOverview> => askRegistrar(holder, { ask: 'overview' });

/** Whose code this is. It changes nothing. */
export const findProxy = (holder: Asker, code: string): Promise<ProxyAnswers['find']> =>
  askRegistrar(holder, { ask: 'find', code: readTyped('proxy', code) });

/** A challenge lasts only a moment, so it is fetched now and not when the member was shown the name. A repeat is harmless. */
export async function nameProxy(holder: Asker, code: string): Promise<ProxyAnswers['name']> {
  const found = await findProxy(holder, code);
  if (found.is !== 'found') return found;
  return askRegistrar(holder, { ask: 'name', code: readTyped('proxy', code), challenge: found.challenge });
}

export const proxyStanding = (asker: Asker): Promise<ProxyAnswers['standing']> =>
  askRegistrar(asker, { ask: 'standing' });

export async function takeBackProxy(asker: Asker): Promise<ProxyAnswers['take-back']> {
  const standing = await proxyStanding(asker);
  return standing.is === 'stands' ? askRegistrar(asker, { ask: 'take-back', challenge: standing.challenge }) : standing;
}
