/** Every party's work on one long list, in one process, to show what memory and time it takes. */
import { createReadStream } from 'node:fs';
import { appendFile, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { systemRandom } from '@tabella/shared/crypto/random';
import { range } from '@tabella/shared/lists';
import { mixStage, openRepetition } from '@tabella/shared/tally/trip-wires/onion/mix';
import { traceTripWires } from '@tabella/shared/tally/trip-wires/onion/traces';
import { makeTripWires } from '@tabella/shared/tally/trip-wires/onion/trip-wires';
import { diskSpillStore } from '@tabella/service/disk-spill';
import { createWorkerPool } from '@tabella/service/worker-pool';
import { progress } from '../output.ts';
import { prefixed, type BenchOptions, type Figures } from './benchmark.ts';
import { AUDITORS, benchNet } from './onion-net.ts';

export async function timeMix(count: number): Promise<Figures> {
  const { kem, route, stageSeeds, repetitionSeeds } = benchNet('x-wing');
  const folder = await mkdtemp(join(tmpdir(), 'tabella-bench-'));
  const runner = createWorkerPool();
  const mixer = { kem, runner, spill: diskSpillStore(folder) };
  const list = (peeled: number): string => join(folder, `list-${peeled}`);
  const read = (peeled: number) => createReadStream(list(peeled), { highWaterMark: 2 ** 20 });
  const wiresOf = (auditor: string) => ({ auditor, seed: systemRandom(32), count });
  const wires = range(AUDITORS, 1).map((number) => wiresOf(`auditor-${number}`));
  const figures: Figures = { ballots: count, 'trip-wires': AUDITORS * count };

  async function timed<T>(name: string, work: () => Promise<T>): Promise<T> {
    progress(`  ${name}`);
    const start = performance.now();
    const result = await work();
    figures[`${name}-s`] = (figures[`${name}-s`] ?? 0) + (performance.now() - start) / 1000;
    return result;
  }

  try {
    // The ballots are made as trip wires are, and nobody reveals their seed.
    for (const each of [wiresOf('voters'), ...wires]) {
      await timed('wrap', () => writeFile(list(0), makeTripWires(mixer, route, each), { flag: 'a' }));
    }
    figures['input-megabytes'] = (await stat(list(0))).size / 1e6;
    const traces = await timed('trace', () => traceTripWires(mixer, route, wires));
    for (const [stage, seed] of stageSeeds.entries()) {
      const write = (chunk: Uint8Array): Promise<void> => appendFile(list(stage + 1), chunk);
      await timed('stages', () => mixStage(mixer, route, stage, seed, read(stage), write));
      await rm(list(stage));
      const { missing } = await timed('follow', () => traces.follow(stage, read(stage + 1)));
      if (missing > 0) throw new Error(`Stage ${stage} lost ${missing} trip wires`);
    }
    let opened = 0;
    await timed('open', async () => {
      const votes = traces.withoutTripWires(read(stageSeeds.length));
      for await (const batch of openRepetition(mixer, route, repetitionSeeds, votes)) {
        opened += batch.filter(Boolean).length;
      }
    });
    await traces.discard();
    if (opened !== count) throw new Error(`${opened} of ${count} ballots came out`);
    return { ...figures, 'peak-megabytes': (process.resourceUsage().maxRSS * 1024) / 1e6 };
  } finally {
    await runner.close();
    await rm(folder, { recursive: true, force: true });
  }
}

export async function benchOnionMix({ quick }: BenchOptions): Promise<Figures> {
  return prefixed('onion-mix', await timeMix(quick ? 3 : 100_000));
}
