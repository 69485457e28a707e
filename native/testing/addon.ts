import { describe } from 'vitest';
import { loadAddon } from '../addon.ts';
import { nativeBackend } from '../native-backend.ts';
import { packagePath } from '../package-root.ts';

const loaded = loadAddon(packagePath('native'));
const unusable = 'unusable' in loaded ? loaded.unusable : undefined;

if (unusable && process.env.TABELLA_NO_SKIPS) throw new Error(`These tests need the native addon, but ${unusable}.`);

export const addon = unusable ? undefined : loaded;
export const native = addon && nativeBackend(addon);
/** One back end for each way to multiply modulo a prime that this processor has. */
export const natives = addon?.modpMultipliers().map((multiplier) => nativeBackend(addon, multiplier));

/** Without the addon the tests are skipped, and their title says why. */
export function describeWithAddon(title, declareTests) {
  describe.skipIf(unusable)(unusable ? `${title} (skipped: ${unusable})` : title, declareTests);
}
