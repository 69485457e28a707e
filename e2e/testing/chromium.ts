import { findChromium } from '@tabella/cli/tools/chromium';
import { available } from './available.ts';

export { launchChromium } from '@tabella/cli/tools/chromium';
export const hasChromium = available('Chromium', findChromium());
