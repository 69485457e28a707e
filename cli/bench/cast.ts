/** How long a voter waits between pressing send and seeing the return codes, in Chromium, against the real services. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from '@playwright/test';
import { marksOf } from '@tabella/shared/contests/contest';
import type { List } from '@tabella/shared/contests/list/schema';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { suitesWith } from '@tabella/shared/format/schemes';
import type { SuiteName } from '@tabella/shared/format/suites';
import { at } from '@tabella/shared/lists';
import { accepted } from '@tabella/shared/refusal';
import { textIn } from '@tabella/shared/text';
import { startInstallation, type LocalInstallation } from '../local/installation.ts';
import { progress } from '../output.ts';
import { SimulatedOfficial, simulatedRoll } from '../simulate/official.ts';
import { readExample } from '../simulate/scenario.ts';
import { findChromium, launchChromium } from '../tools/chromium.ts';
import { PHONE_FACTOR, prefixed, type BenchOptions, type Figures } from './benchmark.ts';

const READING = { pickMs: 1000, reviewMs: 3000 };
const NO_PAUSE = { pickMs: 0, reviewMs: 0 };
const PATIENCE_MS = 600_000;

/** Runs in the page, and leaves two measures on its timeline. The page itself has no code for timing. */
function watchPage(): void {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (this: Worker, ...args: [{ id: string; path?: string[] }]) {
    const [{ id, path }] = args;
    const start = performance.now();
    if (path?.[0] === 'precompute') {
      this.addEventListener('message', (event: MessageEvent<{ id?: string }>) => {
        if (event.data.id === id) performance.measure('precompute', { start });
      });
    }
    post.apply(this, args);
  };

  let lastClick = 0;
  addEventListener('click', (event) => (lastClick = event.timeStamp), true);
  new MutationObserver((_, observer) => {
    if (!document.querySelector('.return-code')) return;
    observer.disconnect();
    // A task queued from a frame's callback runs once that frame is painted.
    requestAnimationFrame(() => setTimeout(() => performance.measure('send', { start: lastClick })));
  }).observe(document, { childList: true, subtree: true });
}

async function measured(page: Page, name: string): Promise<number> {
  for (;;) {
    const duration = await page.evaluate((wanted) => performance.getEntriesByName(wanted)[0]?.duration, name);
    if (duration !== undefined) return duration;
    await page.waitForTimeout(50);
  }
}

/** From the request's first byte to the answer's last. All else counts as the client's. */
function serverTime(page: Page): Promise<number> {
  return at(page.workers(), 0).evaluate(() => {
    const requests = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
    const ballot = requests.find(({ name }) => name.endsWith('/ballot'));
    if (!ballot) throw new Error('No ballot was sent');
    return ballot.responseEnd - ballot.requestStart;
  });
}

interface Vote {
  readonly url: string;
  readonly contest: List;
  readonly card: PrintedCard;
}

/** Picks the first list, and one of its candidates for each seat. */
async function timeVote(browser: Browser, { url, contest, card }: Vote, pauses: typeof READING): Promise<Figures> {
  const page = await browser.newPage({ locale: 'en-GB' });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.addInitScript(watchPage);
  await page.goto(url);
  await page.getByRole('textbox').fill(card.startCode);
  await page.getByRole('button', { name: 'Start' }).click();

  const list = at(contest.lists, 0);
  const candidates = list.candidates.slice(0, contest.seats);
  if (pauses.pickMs === 0) {
    await page.getByRole('radio', { name: textIn(list.name, 'en') }).check();
    await page.getByRole('button', { name: 'Take this whole list' }).first().click();
  } else {
    for (const picked of [list, ...candidates]) {
      const control = page.getByRole(picked === list ? 'radio' : 'checkbox', {
        name: textIn(picked.name, 'en'),
        exact: true,
      });
      await control.waitFor();
      await page.waitForTimeout(pauses.pickMs);
      await control.check();
    }
  }
  await page.getByRole('button', { name: 'Continue', exact: true }).click();
  await page.waitForTimeout(pauses.reviewMs);
  await page.getByRole('button', { name: 'Send my ballot' }).click();
  await page.locator('.return-code').first().waitFor();

  const [total, server] = [await measured(page, 'send'), await serverTime(page)];
  const precompute = await measured(page, 'precompute');
  const { fields } = accepted(
    marksOf(contest, { kind: 'list', list: list.id, candidates: candidates.map(({ id }) => id) }),
  );
  const expected = fields.flatMap((options, field) =>
    options.map((option) => at(at(at(card.returnCodes, 0), field), option)),
  );
  const shown = await page.locator('.return-code .code').allTextContents();
  if (shown.join() !== expected.join()) throw new Error('The page did not show the codes on the card');
  await page.close();
  const client = total - server;
  return {
    'phone-ms': PHONE_FACTOR * client + server,
    'client-ms': client,
    'server-ms': server,
    'precompute-ms': precompute,
  };
}

async function timeBallot(
  browser: Browser,
  installation: LocalInstallation,
  suite: SuiteName,
  contest: List,
  quick: boolean,
): Promise<Figures> {
  const name = `cast-${suite}-${contest.seats}`;
  progress(`  ${suite}: a list and ${contest.seats} candidates`);
  const definition = accepted(completeDefinition({ title: 'Benchmark', suite, contests: [contest] }));
  const office = new SimulatedOfficial(installation, name);
  await office.create(definition, simulatedRoll(definition, 2));
  await office.cardsIssued();
  const votes: Vote[] = [];
  for await (const card of office.cards()) votes.push({ url: `${installation.url}/vote/${name}`, contest, card });
  await office.open();

  // The hurried voter goes first, so the other meets services that have seen a ballot of this election.
  const hurried = await timeVote(browser, at(votes, 0), NO_PAUSE);
  const reading = await timeVote(browser, at(votes, 1), quick ? { pickMs: 1, reviewMs: 1 } : READING);
  const { 'precompute-ms': _, ...afterSend } = hurried;
  return { ...prefixed(name, reading), ...prefixed(`${name}-no-pause`, afterSend) };
}

export async function benchCast({ quick }: BenchOptions): Promise<Figures> {
  if (!findChromium()) {
    progress('Nothing is timed: this benchmark needs Chromium.');
    return {};
  }
  const contests = (await readExample('neuchatel')).contests.filter((contest) => contest.kind === 'list');
  const some = <T>(items: readonly T[]): readonly T[] => (quick ? items.slice(0, 1) : items);
  const folder = await mkdtemp(join(tmpdir(), 'tabella-bench-'));
  let installation: LocalInstallation | undefined;
  let browser: Browser | undefined;
  try {
    installation = await startInstallation({ folder });
    browser = await launchChromium();
    const figures: Figures = {};
    for (const suite of some(suitesWith('shuffle'))) {
      for (const contest of some(contests))
        Object.assign(figures, await timeBallot(browser, installation, suite, contest, quick));
    }
    return figures;
  } finally {
    await browser?.close();
    await installation?.stop();
    await rm(folder, { recursive: true, force: true });
  }
}
