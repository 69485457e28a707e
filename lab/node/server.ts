/** The lab's own server. It shares no port, folder or process with an election. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import express from 'express';
import helmet from 'helmet';
import { packagePath } from '@tabella/native/package-root';
import { deviceGenerator } from '@tabella/shared/crypto/generator';
import { fail } from '@tabella/shared/refusal';
import { Api } from '@tabella/service/api';
import { lockFolder } from '@tabella/service/folder-lock';
import { listen, type Address, type Running } from '@tabella/service/listen';
import { LmdbStore } from '@tabella/service/lmdb-store';
import { createLogger } from '@tabella/service/logger';
import { LAB_ROUTES } from '../api.ts';
import type { Sample } from '../measure/sample.ts';
import { Challenges } from './challenges.ts';

export interface LabSettings extends Address {
  readonly folder: string;
  /** The size of the challenge to have open. Without it, one is made only if there has never been any. */
  readonly bits?: number | undefined;
  readonly sample: Sample;
}

const FIRST_BITS = 48;

function labApi(challenges: Challenges, sample: Sample): Api {
  const pages = packagePath('dist', 'lab', 'pages');
  if (!existsSync(pages)) fail('unavailable', 'The lab\'s pages are not built. Run "npm run build".');
  const api = new Api();
  const [self, none] = [["'self'"], ["'none'"]];
  const directives = { defaultSrc: self, baseUri: none, objectSrc: none, frameAncestors: none, formAction: self };
  // An isolated page gets a finer clock.
  api.app.use(
    helmet({
      contentSecurityPolicy: { useDefaults: false, directives },
      crossOriginEmbedderPolicy: true,
      strictTransportSecurity: false,
    }),
  );
  api.app.get(['/', '/strength'], (_request, response) => response.sendFile('index.html', { root: pages }));
  api.app.use(express.static(pages, { index: false }));

  api.handle(LAB_ROUTES.sample, () => sample);
  api.handle(LAB_ROUTES.challenges, () => challenges.list());
  api.handle(LAB_ROUTES.makeChallenge, ({ body }) => challenges.open(body.bits));
  api.handle(LAB_ROUTES.report, ({ params, body }) => challenges.report(params.id, body.volunteer, body.points));
  return api;
}

export async function serveLab({ folder, host, port, bits, sample }: LabSettings): Promise<Running> {
  const lock = await lockFolder(folder, 'the Tabella lab');
  let store: LmdbStore | undefined;
  const release = async (): Promise<void> => {
    await store?.close();
    await lock.release();
  };
  try {
    store = new LmdbStore(join(folder, 'challenges'));
    const challenges = new Challenges(store, deviceGenerator().random);
    if (bits !== undefined || challenges.list().length === 0) await challenges.open(bits ?? FIRST_BITS);
    const running = await listen(labApi(challenges, sample).app, { host, port }, createLogger('lab'));
    return { port: running.port, close: () => running.close().finally(release) };
  } catch (error) {
    await release();
    throw error;
  }
}
