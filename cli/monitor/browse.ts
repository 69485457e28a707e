/** Requests with a browser's headers. `fetch` would send its own, by which a server could tell a monitor from a voter. */
import * as http from 'node:http';
import * as https from 'node:https';
import { brotliDecompressSync, gunzipSync, inflateSync } from 'node:zlib';
import type { Transport } from '@tabella/shared/api/client';
import { integerSource, systemRandom } from '@tabella/shared/crypto/random';
import { at } from '@tabella/shared/lists';
import { fail, messageOf } from '@tabella/shared/refusal';

const MAX_BYTES = 40_000_000;
const DEADLINE_MS = 60_000;

const AGENTS = [
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
  'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1',
  'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
];
const LANGUAGES = ['en-GB,en;q=0.9', 'de-CH,de;q=0.9', 'fr-FR,fr;q=0.9', 'it-IT,it;q=0.9', 'es-ES,es;q=0.9'];

/** By what the browser wants the answer for. */
const PURPOSES = {
  document: { accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8', mode: 'navigate' },
  script: { accept: '*/*', mode: 'cors' },
  style: { accept: 'text/css,*/*;q=0.1', mode: 'cors' },
  image: { accept: 'image/avif,image/webp,image/svg+xml,image/*,*/*;q=0.8', mode: 'no-cors' },
  empty: { accept: '*/*', mode: 'cors' },
};
export type Purpose = keyof typeof PURPOSES;

const DECODERS = new Map([
  ['gzip', gunzipSync],
  ['deflate', inflateSync],
  ['br', brotliDecompressSync],
]);

export interface Fetched {
  readonly status: number;
  readonly headers: http.IncomingHttpHeaders;
  readonly body: Uint8Array;
}

export interface Browser {
  /** It follows no redirection. With no answer, it throws the refusal `unavailable`. */
  get(path: string, purpose: Purpose): Promise<Fetched>;
  readonly transport: Transport;
}

async function get(url: URL, headers: http.OutgoingHttpHeaders): Promise<Fetched> {
  const signal = AbortSignal.timeout(DEADLINE_MS);
  const incoming = await new Promise<http.IncomingMessage>((resolve, reject) =>
    (url.protocol === 'https:' ? https : http).get(url, { headers, signal, agent: false }, resolve).on('error', reject),
  );
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of incoming as AsyncIterable<Buffer>) {
    if ((length += chunk.length) > MAX_BYTES) throw new Error('its answer is too long');
    chunks.push(chunk);
  }
  const [sent, decode] = [Buffer.concat(chunks), DECODERS.get(incoming.headers['content-encoding'] ?? '')];
  const body = decode ? decode(sent, { maxOutputLength: MAX_BYTES }) : sent;
  return { status: incoming.statusCode ?? 0, headers: incoming.headers, body };
}

/** Each is another voter, with a device and a language drawn at random, and nothing in its cache. */
export function newBrowser(origin: string): Browser {
  const below = integerSource(systemRandom);
  const device = {
    'user-agent': at(AGENTS, below(AGENTS.length)),
    'accept-language': at(LANGUAGES, below(LANGUAGES.length)),
    'accept-encoding': [...DECODERS.keys()].join(', '),
  };
  const visit: Browser['get'] = (path, purpose) =>
    get(new URL(origin + path), {
      ...device,
      accept: PURPOSES[purpose].accept,
      'sec-fetch-dest': purpose,
      'sec-fetch-mode': PURPOSES[purpose].mode,
      'sec-fetch-site': purpose === 'document' ? 'none' : 'same-origin',
    }).catch((error: unknown) => fail('unavailable', `${origin}${path} cannot be fetched: ${messageOf(error)}`));
  return { get: visit, transport: ({ path }) => visit(path, 'empty') };
}
