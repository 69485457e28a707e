import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { deviceGenerator } from '@tabella/shared/crypto/generator';
import { present } from '@tabella/shared/lists';
import { Challenge } from '../rho/challenge.ts';
import { volunteer } from '../rho/volunteer.ts';

const parent = present(parentPort, 'parent thread');

// The parent ends this thread when the challenge is solved.
await volunteer(Challenge.parse(workerData), deviceGenerator().random, async (stint) => {
  parent.postMessage(stint);
  await once(parent, 'message');
  return { solved: false };
});
