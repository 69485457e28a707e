/** What one layer of an onion costs. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { backend } from '@tabella/native/backend';
import { packagePath } from '@tabella/native/package-root';
import { concat, split } from '@tabella/shared/crypto/bytes';
import { KemName } from '@tabella/shared/crypto/kem';
import { systemRandom } from '@tabella/shared/crypto/random';
import { at, range } from '@tabella/shared/lists';
import { addLayer, peelBatch } from '@tabella/shared/tally/trip-wires/onion/layers';
import { peelStage } from '@tabella/shared/tally/trip-wires/onion/mix';
import { onionLength } from '@tabella/shared/tally/trip-wires/onion/route';
import { collect } from '@tabella/shared/tally/trip-wires/onion/streams';
import { makeTripWires } from '@tabella/shared/tally/trip-wires/onion/trip-wires';
import { memorySpillStore } from '@tabella/shared/tasks/spill';
import { createWorkerPool } from '@tabella/service/worker-pool';
import { cpuTime, median, prefixed, type BenchOptions, type Figures } from './benchmark.ts';
import { benchNet } from './onion-net.ts';

const ROUNDS = 5;
/** Table 1 of the paper, without its million layers. */
const HEIGHTS = [0, 1, 10, 30, 100, 300, 1000];
const TABLE_BYTES = 2 ** 22;

/** The addon and nothing else: a thread gets its ciphertexts once, and gives nothing back. */
const BARE_DECAPSULATION = `
  const { parentPort, workerData: { addon, secretKey, ciphertexts } } = require('node:worker_threads');
  const kem = new (require(addon).NativeKem)('x-wing');
  parentPort.on('message', () => parentPort.postMessage(kem.decapsulate(secretKey, ciphertexts).length));`;

async function timed(work: () => Promise<unknown>): Promise<{ cpu: number; clock: number }> {
  const [cpu, clock] = [cpuTime(), performance.now()];
  await work();
  return { cpu: cpuTime() - cpu, clock: performance.now() - clock };
}

/** The outermost layer, which has the most to decrypt and to copy, from this thread through the pool and back. */
async function timeOnAllCores(onionsAThread: number, passes: number, rounds: number): Promise<Figures> {
  const { kem, route, stageSeeds } = benchNet('x-wing');
  const runner = createWorkerPool();
  const mixer = { kem, runner, spill: memorySpillStore };
  const threads: Worker[] = [];
  try {
    const wires = { auditor: 'bench', seed: systemRandom(32), count: onionsAThread };
    const onions = await collect(makeTripWires(mixer, route, wires));
    const ciphertexts = split(onions, onionLength(kem, route)).map((onion) => onion.subarray(0, kem.ciphertextLength));
    const { secretKey } = kem.keyPair(at(stageSeeds, 0));
    const workerData = { addon: packagePath('native', 'tabella.node'), secretKey, ciphertexts: concat(ciphertexts) };
    while (backend.name === 'native' && threads.length < runner.parallelism) {
      threads.push(new Worker(BARE_DECAPSULATION, { eval: true, workerData }));
    }

    const copies = range(passes * runner.parallelism).map(() => onions);
    async function peel(): Promise<void> {
      for await (const { failed } of peelStage(mixer, route, 0, at(stageSeeds, 0), copies)) {
        if (failed > 0) throw new Error("The benchmark's onions do not decrypt");
      }
    }
    async function decapsulate(thread: Worker): Promise<void> {
      for (let pass = 0; pass < passes; pass++) {
        thread.postMessage(null);
        await once(thread, 'message');
      }
    }
    const round = async () => ({
      bare: await timed(() => Promise.all(threads.map(decapsulate))),
      layer: await timed(peel),
    });
    await round();
    const results: Awaited<ReturnType<typeof round>>[] = [];
    while (results.length < rounds) results.push(await round());

    const count = copies.length * onionsAThread;
    const middle = (figure: (result: (typeof results)[number]) => number): number => median(results.map(figure));
    return {
      ...(threads.length > 0 && {
        'layer-ratio': middle(({ layer, bare }) => layer.cpu / bare.cpu),
        'decapsulation-us': middle(({ bare }) => (1000 * bare.cpu) / count),
      }),
      'layer-us': middle(({ layer }) => (1000 * layer.cpu) / count),
      'layers-a-second': middle(({ layer }) => (1000 * count) / layer.clock),
      threads: runner.parallelism,
      'busy-cores': middle(({ layer }) => layer.cpu / layer.clock),
    };
  } finally {
    await Promise.all([runner.close(), ...threads.map((thread) => thread.terminate())]);
  }
}

/** One layer on one thread, around `height` others and 2 bytes, as in the paper. */
function timeLayer(name: KemName, height: number, most: number, rounds: number): Figures {
  const { kem, route, stageSeeds } = benchNet(name);
  const { publicKey, secretKey } = kem.keyPair(at(stageSeeds, 0));
  const overhead = onionLength(kem, route, 0) - onionLength(kem, route, 1);
  const inner = systemRandom(2 + height * overhead);
  const count = Math.min(most, Math.max(32, Math.floor(TABLE_BYTES / (inner.length + overhead))));
  const results = range(rounds).map(() => {
    const coins = split(systemRandom(count * kem.coinsLength), kem.coinsLength);
    const start = cpuTime();
    const onions = kem.encapsulate(publicKey, coins).map((made) => addLayer(route, 0, made, inner));
    const encrypt = cpuTime() - start;
    const [joined, joinedAt] = [concat(onions), cpuTime()];
    const peeled = peelBatch(kem, route, 0, secretKey, joined, inner.length + overhead);
    if (peeled.length !== count * inner.length) throw new Error('A layer does not decrypt');
    return { encrypt, decrypt: cpuTime() - joinedAt };
  });
  return {
    bytes: inner.length + overhead,
    'encrypt-us': (1000 * median(results.map(({ encrypt }) => encrypt))) / count,
    'decrypt-us': (1000 * median(results.map(({ decrypt }) => decrypt))) / count,
  };
}

export async function benchOnion({ quick }: BenchOptions): Promise<Figures> {
  const [size, rounds] = quick ? [2, 1] : [backend.name === 'native' ? 1000 : 20, ROUNDS];
  const figures = await timeOnAllCores(size, quick ? 1 : 4, rounds);
  for (const name of KemName.options) {
    for (const height of name === 'x-wing' && !quick ? HEIGHTS : [0]) {
      Object.assign(figures, prefixed(`${name}-over-${height}`, timeLayer(name, height, Math.ceil(size / 4), rounds)));
    }
  }
  return prefixed('onion', figures);
}
