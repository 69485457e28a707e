import { hasChromium, launchChromium } from '../testing/chromium.ts';
import { startTestInstallation } from '../testing/installation.ts';

export let installation, browser;

export async function startSurroundings() {
  installation = await startTestInstallation({ auditors: 2 });
  if (hasChromium) browser = await launchChromium();
}

export const stopSurroundings = () => Promise.all([browser?.close(), installation?.stop()]);
