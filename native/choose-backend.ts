import { portableBackend, type Backend } from '@tabella/shared/crypto/backend';
import { loadAddon } from './addon.ts';
import { nativeBackend } from './native-backend.ts';

export interface BackendChoice {
  readonly backend: Backend;
  /** One line: which back end runs, and why. */
  readonly description: string;
}

const REMEDY = 'With Rust installed, "node scripts/build-native.mjs" builds it.';

/** `wanted` is the value of TABELLA_BACKEND, and `folder` is where the addon should be. */
export function chooseBackend(wanted: string | undefined, folder: string): BackendChoice {
  if (wanted === 'portable') {
    return { backend: portableBackend, description: 'Arithmetic: portable JavaScript, as TABELLA_BACKEND asks.' };
  }
  if (wanted && wanted !== 'native')
    throw new Error(`TABELLA_BACKEND must be "native" or "portable", not "${wanted}".`);

  const addon = loadAddon(folder);
  if (!('unusable' in addon)) return { backend: nativeBackend(addon), description: 'Arithmetic: the native addon.' };
  if (wanted) throw new Error(`TABELLA_BACKEND is "native", but ${addon.unusable}. ${REMEDY}`);
  return {
    backend: portableBackend,
    description: `Arithmetic: portable JavaScript, which is much slower, because ${addon.unusable}. ${REMEDY}`,
  };
}
