/** How long the voter's worker takes for an onion, in Chromium, against the real services. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { KemName } from '@tabella/shared/crypto/kem';
import type { PrintedCard } from '@tabella/shared/election/card-issuing';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { at, range } from '@tabella/shared/lists';
import { accepted } from '@tabella/shared/refusal';
import { startInstallation, USUAL_AUDITORS, type Installation } from '../local/installation.ts';
import { progress } from '../output.ts';
import { ElectionOffice, simulatedRoll } from '../simulate/official.ts';
import { readExample } from '../simulate/scenario.ts';
import { findChromium, launchChromium } from '../tools/chromium.ts';
import { median, PHONE_FACTOR, prefixed, type BenchOptions, type Figures } from './benchmark.ts';

const VOTERS = 3;

/** Runs in the page. The worker takes its calls in turn, so each is measured from when the one before it ended. */
function watchWorker(): void {
  const post = Worker.prototype.postMessage;
  let free = 0;
  Worker.prototype.postMessage = function (this: Worker, ...args: [{ id: string; path?: string[] }]) {
    const [{ id, path }] = args;
    const posted = performance.now();
    this.addEventListener('message', (event: MessageEvent<{ id?: string }>) => {
      if (event.data.id !== id || path?.[0] === 'reseed') return;
      performance.measure(String(path?.[0]), { start: Math.max(posted, free) });
      free = performance.now();
    });
    post.apply(this, args);
  };
}

async function timeVote(browser: Browser, url: string, card: PrintedCard): Promise<Figures> {
  const page = await browser.newPage({ locale: 'en-GB' });
  const press = (name: string): Promise<void> => page.getByRole('button', { name }).first().click();
  const calls = () =>
    page.evaluate(() => performance.getEntriesByType('measure').map(({ name, duration }) => ({ name, duration })));
  await page.addInitScript(watchWorker);
  await page.goto(url);
  await page.getByRole('textbox').fill(card.startCode);
  await press('Start');
  while (!(await calls()).some(({ name }) => name === 'precompute')) await page.waitForTimeout(50);
  const before = await calls();

  await page.getByRole('radio').first().check();
  await press('Take this whole list');
  await page.getByRole('button', { name: 'Continue', exact: true }).click();
  await press('Encrypt my ballot');
  await press('Cast my vote');
  await page.getByRole('heading', { name: 'Your vote is cast' }).waitFor();

  const after = (await calls()).slice(before.length);
  const server = await at(page.workers(), 0).evaluate(() => {
    const requests = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
    const cast = requests.find(({ name }) => name.endsWith('/cast'));
    if (!cast) throw new Error('No onion was cast');
    return cast.responseEnd - cast.requestStart;
  });
  await page.close();
  const spent = (among: typeof after, counts: (name: string) => boolean): number =>
    among.reduce((sum, { name, duration }) => sum + (counts(name) ? duration : 0), 0);
  return {
    'ahead-phone-ms': PHONE_FACTOR * spent(before, (name) => name === 'precompute'),
    'to-tracker-phone-ms': PHONE_FACTOR * spent(after, (name) => name !== 'cast'),
    'casting-phone-ms': PHONE_FACTOR * (spent(after, (name) => name === 'cast') - server),
  };
}

async function timeKem(browser: Browser, installation: Installation, kem: KemName, voters: number): Promise<Figures> {
  progress(`  ${kem}`);
  const contests = (await readExample('neuchatel')).contests.slice(-1);
  const definition = accepted(completeDefinition({ title: 'Benchmark', suite: 'post-quantum', kem, contests }));
  const office = new ElectionOffice(installation, kem);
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
  let installation: Installation | undefined;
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
