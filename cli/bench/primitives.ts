import { existsSync } from 'node:fs';
import { backend } from '@tabella/native/backend';
import { packagePath } from '@tabella/native/package-root';
import { toHex } from '@tabella/shared/crypto/bytes';
import { platform } from '@tabella/shared/crypto/platform.node';
import { systemRandom } from '@tabella/shared/crypto/random';
import { rsaVoterKeys } from '@tabella/shared/crypto/rsa';
import type { VoterKeyPair } from '@tabella/shared/crypto/voter-key';
import { progress } from '../output.ts';
import { findChromium, launchChromium } from '../tools/chromium.ts';
import { cpuTime, prefixed, type BenchOptions, type Figures } from './benchmark.ts';
import { timePrimitives } from './primitive-timings.ts';

const PAGE_SOURCE = packagePath('cli', 'bench', 'primitives.web.ts');

async function timeInChromium({ privateKey, publicKey }: VoterKeyPair, quick: boolean): Promise<Figures> {
  const { build } = await import('rolldown');
  const { output } = await build({
    input: PAGE_SOURCE,
    platform: 'browser',
    write: false,
    output: { format: 'iife', name: 'primitives' },
  });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: output[0].code });
    return await page.evaluate(`primitives.run(...${JSON.stringify([toHex(privateKey), toHex(publicKey), quick])})`);
  } finally {
    await browser.close();
  }
}

export async function benchPrimitives({ quick }: BenchOptions): Promise<Figures> {
  const rsaKeys = rsaVoterKeys(2048).generate(systemRandom);
  const inNode = prefixed('primitives-node', timePrimitives({ platform, backend, clock: cpuTime, rsaKeys, quick }));
  if (!findChromium() || !existsSync(PAGE_SOURCE)) {
    progress('Only Node is timed: timing a browser needs Chromium and the source code of Tabella.');
    return inNode;
  }
  return { ...inNode, ...prefixed('primitives-chromium', await timeInChromium(rsaKeys, quick)) };
}
