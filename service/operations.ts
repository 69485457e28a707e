/** What an operator's tools ask of every party: readiness, metrics and the description of its routes. */
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { equalBytes, utf8 } from '@tabella/shared/crypto/bytes';
import { contentHash } from '@tabella/shared/crypto/hash';
import { fail } from '@tabella/shared/refusal';
import type { Api } from './api.ts';
import { readOrCreateSecret } from './durable-file.ts';
import { createMetrics, type Reading } from './metrics.ts';
import { OPENAPI_ROUTE, openApiDocument } from './openapi.ts';

const CHECK_WITHIN_MS = 3000;
const CHECK_EVERY_MS = 1000;

export interface Operations {
  readonly role: string;
  /** The party's own. The token for its metrics is kept there. */
  readonly folder: string;
  /** Throws unless the party's store works. Other parties do not count: one failure must not take all out of service. */
  checkStore(): Promise<unknown>;
  readonly readings: readonly Reading[];
}

/** Anyone may ask, so callers share one check, and a check that hangs is not joined by more. */
function sharedCheck(check: () => Promise<unknown>): () => Promise<boolean> {
  let last = { ended: 0, passed: Promise.resolve(false) };
  return () => {
    if (performance.now() - last.ended > CHECK_EVERY_MS || last.ended === 0) {
      const passed = check().then(
        () => true,
        () => false,
      );
      last = { ended: Infinity, passed };
      void passed.then(() => (last.ended = performance.now()));
    }
    return Promise.race([last.passed, setTimeout(CHECK_WITHIN_MS, false, { ref: false })]);
  };
}

const digestOf = (text: string): Uint8Array => utf8(contentHash(utf8(text)));

export function addOperations(api: Api, { role, folder, checkStore, readings }: Operations): void {
  const isReady = sharedCheck(checkStore);
  api.app.get('/ready', async (_request, response) => {
    if (!(await isReady())) fail('unavailable', 'Its store does not answer.');
    response.set('cache-control', 'no-store').json({ ok: true });
  });

  const authorization = digestOf(`Bearer ${readOrCreateSecret(join(folder, 'metrics-token'))}`);
  const ready = { name: 'ready', help: '1 while its store works.', read: async () => Number(await isReady()) };
  const unlessStoreFails = (reading: Reading): Reading => ({
    ...reading,
    read: async () => ((await isReady()) ? reading.read() : fail('unavailable', 'Its store does not answer.')),
  });
  const metrics = createMetrics(api, [ready, ...readings.map(unlessStoreFails)]);
  api.app.get('/metrics', async (request, response) => {
    if (!equalBytes(digestOf(request.get('authorization') ?? ''), authorization))
      fail('unauthenticated', "The metrics need the content of this party's metrics-token file as a bearer token.");
    response.set({ 'cache-control': 'no-store', 'content-type': metrics.contentType }).end(await metrics.metrics());
  });

  let document: Uint8Array | undefined;
  api.handle(OPENAPI_ROUTE, () => ({
    content: [(document ??= utf8(JSON.stringify(openApiDocument(role, api))))],
    contentType: 'application/json; charset=utf-8',
  }));
}
