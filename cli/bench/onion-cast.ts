/** How long the voter's worker takes for an onion, in Chromium, against the real services. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { KemName } from '@tabella/shared/crypto/kem';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { at, present, range } from '@tabella/shared/lists';
import { accepted } from '@tabella/shared/refusal';
import { startInstallation, USUAL_AUDITORS, type LocalInstallation } from '../local/installation.ts';
import { progress } from '../output.ts';
import { SimulatedOfficial, simulatedRoll } from '../simulate/official.ts';
import { readExample } from '../simulate/scenario.ts';
import { findChromium, launchChromium } from '../tools/chromium.ts';
import { median, PHONE_FACTOR, prefixed, type BenchOptions, type Figures } from './benchmark.ts';
import { traceWorker } from './worker-trace.ts';

const VOTERS = 3;
/** Before the last pick. No pause follows it. */
const READING_MS = 1000;

/** Runs in the page: how long it takes from a click until the tracker is painted. */
function watchPage(): void {
  let lastClick = 0;
  addEventListener('click', (event) => (lastClick = event.timeStamp), true);
  new MutationObserver((_, observer) => {
    if (!document.querySelector('.shown-tracker')) return;
    observer.disconnect();
    // A task queued from a frame's callback runs once that frame is painted.
    requestAnimationFrame(() => setTimeout(() => performance.measure('wait', { start: lastClick })));
  }).observe(document, { childList: true, subtree: true });
}

async function timeVote(browser: Browser, url: string, card: PrintedCard): Promise<Figures> {
  const page = await browser.newPage({ locale: 'en-GB' });
  const press = (name: string): Promise<void> => page.getByRole('button', { name, exact: true }).first().click();
  /** Once the worker has answered every call so far. */
  async function markWhenIdle(name: string): Promise<void> {
    await page.locator('html:not([data-saving])').waitFor();
    await page.evaluate((mark) => void performance.mark(mark), name);
  }
  await page.addInitScript(watchPage);
  await page.context().route('**/cast', (route) => markWhenIdle('sent').then(() => route.continue()));
  await page.goto(url);
  await page.getByRole('textbox').fill(card.startCode);

  const spent = await traceWorker(browser, page, async () => {
    await markWhenIdle('login');
    await press('Start');
    await page.getByRole('radio').first().check();
    await page.waitForTimeout(READING_MS);
    await markWhenIdle('last-pick');
    await page.getByRole('button', { name: 'Take this whole list' }).first().click();
    await press('Continue');
    await press('Encrypt my ballot');
    await page.locator('.shown-tracker').waitFor();
    await markWhenIdle('tracker');
    await press('Cast my vote');
    await page.getByRole('heading', { name: 'Your vote is cast' }).waitFor();
    await markWhenIdle('receipt');
  });
  const [waited] = await page.evaluate(() => performance.getEntriesByName('wait').map(({ duration }) => duration));
  await page.close();
  return {
    'phone-ms': PHONE_FACTOR * spent('last-pick', 'sent').cpuMs,
    'clock-phone-ms': PHONE_FACTOR * spent('last-pick', 'sent').clockMs,
    'to-tracker-phone-ms': PHONE_FACTOR * spent('last-pick', 'tracker').cpuMs,
    'ahead-phone-ms': PHONE_FACTOR * spent('login', 'last-pick').cpuMs,
    'receipt-phone-ms': PHONE_FACTOR * spent('sent', 'receipt').cpuMs,
    'wait-phone-ms': PHONE_FACTOR * present(waited, 'the wait for the tracker'),
  };
}

async function timeKem(
  browser: Browser,
  installation: LocalInstallation,
  kem: KemName,
  voters: number,
): Promise<Figures> {
  progress(`  ${kem}`);
  const contests = (await readExample('neuchatel')).contests.slice(-1);
  const definition = accepted(completeDefinition({ title: 'Benchmark', suite: 'post-quantum', kem, contests }));
  const office = new SimulatedOfficial(installation, kem);
  await office.create(definition, simulatedRoll(definition, voters));
  await office.cardsIssued();
  const cards: PrintedCard[] = [];
  for await (const card of office.cards()) cards.push(card);
  await office.open();
  const votes: Figures[] = [];
  for (const voter of range(voters))
    votes.push(await timeVote(browser, `${installation.url}/vote/${kem}`, at(cards, voter)));
  const medians = Object.keys(at(votes, 0)).map((name) => [name, median(votes.map((vote) => vote[name] ?? NaN))]);
  return prefixed(`onion-cast-${kem}`, Object.fromEntries(medians));
}

export async function benchOnionCast({ quick }: BenchOptions): Promise<Figures> {
  if (!findChromium()) {
    progress('Nothing is timed: this benchmark needs Chromium.');
    return {};
  }
  const folder = await mkdtemp(join(tmpdir(), 'tabella-bench-'));
  let installation: LocalInstallation | undefined;
  let browser: Browser | undefined;
  try {
    installation = await startInstallation({ folder, auditors: USUAL_AUDITORS });
    browser = await launchChromium();
    const figures: Figures = {};
    for (const kem of quick ? KemName.options.slice(0, 1) : KemName.options) {
      Object.assign(figures, await timeKem(browser, installation, kem, quick ? 1 : VOTERS));
    }
    return figures;
  } finally {
    await browser?.close();
    await installation?.stop();
    await rm(folder, { recursive: true, force: true });
  }
}
