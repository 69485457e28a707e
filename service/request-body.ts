/** Reading a request's body within its route's limits. */
import type { Request } from 'express';
import { HTTP_LIMITS } from '@tabella/shared/api/limits';
import { Bytes, DEFAULT_BODY_LIMIT, type Route } from '@tabella/shared/api/route';
import { attempt } from '@tabella/shared/crypto/attempt';
import { concat, fromUtf8 } from '@tabella/shared/crypto/bytes';
import { contentHash } from '@tabella/shared/crypto/hash';
import { accepted, fail, refuse, RefusedError } from '@tabella/shared/refusal';
import { parse } from '@tabella/shared/schema';

const tooLarge = (limit: number): RefusedError =>
  new RefusedError(refuse('too-large', `The request is longer than ${limit} bytes.`));

/** The body in pieces, cut off at the route's limit. */
export async function* bodyChunks(request: Request, limit: number): AsyncGenerator<Uint8Array> {
  if (Number(request.headers['content-length']) > limit) throw tooLarge(limit);
  let length = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Uint8Array>) {
      if ((length += chunk.length) > limit) throw tooLarge(limit);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof RefusedError ? error : new RefusedError(refuse('malformed', 'The request was cut short.'));
  }
}

const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

/** Looks at the bytes, so that nothing is built for a body that will be refused. */
export function nestsDeeperThan(most: number, json: Uint8Array): boolean {
  let [depth, inText] = [0, false];
  for (let index = 0; index < json.length; index++) {
    const byte = json[index];
    if (byte === QUOTE) inText = !inText;
    else if (inText) index += byte === BACKSLASH ? 1 : 0;
    else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
    else if ((byte === OPEN_ARRAY || byte === OPEN_OBJECT) && ++depth > most) return true;
  }
  return false;
}

/** `signedHash` is what a signed request says that its body is. */
export async function readBody(route: Route, request: Request, signedHash: string | undefined): Promise<unknown> {
  if (!route.body) return undefined;
  const chunks: Uint8Array[] = [];
  for await (const chunk of bodyChunks(request, route.limit ?? DEFAULT_BODY_LIMIT)) chunks.push(chunk);
  const bytes = concat(chunks);
  if (signedHash && signedHash !== contentHash(bytes))
    fail('unauthenticated', 'The body is not the one that was signed.');
  if (route.body === Bytes) return bytes;
  if (nestsDeeperThan(HTTP_LIMITS.jsonDepth, bytes))
    fail('too-large', `The request is nested more than ${HTTP_LIMITS.jsonDepth} deep.`);
  const json = attempt((): unknown => JSON.parse(fromUtf8(bytes) ?? ''));
  return accepted(
    parse(route.body, json === undefined ? fail('malformed', 'The request is not JSON.') : json, 'The request'),
  );
}
