import { portableBackend, type Backend } from '../../../../crypto/backend.ts';
import { seededRandom } from '../../../../crypto/random.ts';
import { at, range } from '../../../../lists.ts';
import { inlineRunner } from '../../../../protocol/tasks.ts';
import { memorySpillStore, type ByteSource } from '../../../../tasks/spill.ts';
import { wrapBallot } from '../ballot-onion.ts';
import { mixStage, type LayerHolder } from '../mix.ts';
import type { OnionRoute } from '../route.ts';
import { collect } from '../streams.ts';

interface Options {
  readonly kem?: string;
  readonly auditors?: number;
  readonly guardians?: number;
  readonly plaintextLength?: number;
  readonly backend?: Backend;
}

/** A mix net with every secret at hand. */
export function testNet(options: Options = {}) {
  const { auditors = 2, guardians = 2, plaintextLength = 3, backend = portableBackend } = options;
  const kem = backend.kem(options.kem ?? 'ml-kem-1024');
  const random = seededRandom('net');
  const stageSeeds = range(auditors + guardians).map(() => random(32));
  const repetitionSeeds = range(auditors).map(() => random(32));
  const route: OnionRoute = {
    kem: kem.name,
    fingerprint: 'f'.repeat(64),
    style: 'all',
    unit: null,
    plaintextLength,
    stageKeys: stageSeeds.map((seed) => kem.keyPair(seed).publicKey),
    repetitionKeys: repetitionSeeds.map((seed) => kem.keyPair(seed).publicKey),
  };
  const mixer: LayerHolder = { kem, runner: inlineRunner({ backend, random }), spill: memorySpillStore };

  async function mix(stage: number, input: ByteSource) {
    const chunks: Uint8Array[] = [];
    const write = (chunk: Uint8Array): void => void chunks.push(chunk);
    const counts = await mixStage(mixer, route, stage, at(stageSeeds, stage), input, write);
    return { counts, output: await collect(chunks) };
  }
  const wrap = (plaintext: Uint8Array): Uint8Array => wrapBallot(kem, route, 'c'.repeat(32), random(32), plaintext);
  return { kem, route, mixer, random, stageSeeds, repetitionSeeds, mix, wrap };
}
