/** HTTP between services, on kept-alive connections. It costs a fraction of what `fetch` does for each request. */
import * as http from 'node:http';
import * as https from 'node:https';
import getRawBody from 'raw-body';
import { MAX_BLOB_BYTES } from '@tabella/shared/api/board';
import { errorOfAnswer, type HttpRequest, type Transport } from '@tabella/shared/api/client';
import { patient } from '@tabella/shared/api/patience';
import { fail, messageOf } from '@tabella/shared/refusal';
import { errorCode } from './durable-file.ts';

/** How long a connection may stay silent. */
const SILENCE_MS = 120_000;
const MAX_REFUSAL_BYTES = 65_536;
const agents = { http: new http.Agent({ keepAlive: true }), https: new https.Agent({ keepAlive: true }) };

function open(origin: string, request: HttpRequest, silenceMs: number): Promise<http.IncomingMessage> {
  const url = new URL(origin.replace(/\/+$/, '') + request.path);
  const [client, agent] = url.protocol === 'https:' ? [https, agents.https] : [http, agents.http];
  return new Promise((resolve, reject) => {
    let answered = false;
    const outgoing = client.request(
      url,
      { method: request.method, headers: request.headers, agent, timeout: silenceMs },
      (incoming) => {
        answered = true;
        resolve(incoming);
      },
    );
    outgoing.on('timeout', () => outgoing.destroy(new Error('it stayed silent')));
    outgoing.on('error', (error) => {
      // The other end may close an idle connection just as it is used again. Every request is safe to repeat.
      if (!answered && outgoing.reusedSocket && errorCode(error) === 'ECONNRESET')
        resolve(open(origin, request, silenceMs));
      else reject(error);
    });
    outgoing.end(request.body);
  });
}

async function readAll(incoming: http.IncomingMessage, limit: number): Promise<Uint8Array> {
  const bytes = await getRawBody(incoming, { limit }).catch((error: getRawBody.RawBodyError) => {
    incoming.destroy();
    throw new Error(error.type === 'entity.too.large' ? 'its answer is too long' : 'its answer broke off');
  });
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}

const headOf = ({ statusCode = 0, headers }: http.IncomingMessage) => ({
  status: statusCode,
  retryAfter: headers['retry-after'],
});

export function httpTransport(origin: string, limits: { silenceMs?: number; answerBytes?: number } = {}): Transport {
  const { silenceMs = SILENCE_MS, answerBytes = MAX_BLOB_BYTES } = limits;
  return patient(async (request) => {
    const incoming = await open(origin, request, silenceMs);
    return { ...headOf(incoming), body: await readAll(incoming, answerBytes) };
  });
}

/** For an answer that is too long to hold in memory. A refusal is thrown, as by a `Client`. */
export async function streamAnswer(origin: string, request: HttpRequest): Promise<AsyncIterable<Uint8Array>> {
  const send = patient(async () => {
    const incoming = await open(origin, request, SILENCE_MS);
    const body = incoming.statusCode === 200 ? new Uint8Array() : await readAll(incoming, MAX_REFUSAL_BYTES);
    return { ...headOf(incoming), body, incoming };
  });
  const { status, body, incoming } = await send(request).catch((error: unknown) =>
    fail('unavailable', `The service cannot be reached: ${messageOf(error)}`),
  );
  if (status !== 200) throw errorOfAnswer(status, body);
  return incoming;
}
