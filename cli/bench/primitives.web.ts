/** What the `primitives` benchmark bundles for Chromium. */
import { portableBackend } from '@tabella/shared/crypto/backend';
import { fromHex } from '@tabella/shared/crypto/bytes';
import { platform } from '@tabella/shared/crypto/platform.web';
import type { Figures } from './benchmark.ts';
import { timePrimitives } from './primitive-timings.ts';

/** The RSA keys are in hexadecimal. */
export function run(privateKey: string, publicKey: string, quick: boolean): Figures {
  const rsaKeys = { privateKey: fromHex(privateKey), publicKey: fromHex(publicKey) };
  return timePrimitives({ platform, backend: portableBackend, clock: () => performance.now(), rsaKeys, quick });
}
