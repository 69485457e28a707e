/** A voter's page in Chromium, timed from outside: the page itself has no code for timing. */
import type { Browser, Page } from '@playwright/test';
import type { List } from '@tabella/shared/contests/list/schema';
import { at } from '@tabella/shared/lists';
import { textIn } from '@tabella/shared/text';

export const READING = { pickMs: 1000, reviewMs: 3000 };
export const NO_PAUSE = { pickMs: 0, reviewMs: 0 };
const PATIENCE_MS = 600_000;

/** Runs in the page, and leaves two measures on its timeline. `send` ends when `awaited` is painted. */
function watchPage(awaited: string): void {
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
    if (!document.querySelector(awaited)) return;
    observer.disconnect();
    // A task queued from a frame's callback runs once that frame is painted.
    requestAnimationFrame(() => setTimeout(() => performance.measure('send', { start: lastClick })));
  }).observe(document, { childList: true, subtree: true });
}

export async function measured(page: Page, name: string): Promise<number> {
  for (;;) {
    const duration = await page.evaluate((wanted) => performance.getEntriesByName(wanted)[0]?.duration, name);
    if (duration !== undefined) return duration;
    await page.waitForTimeout(50);
  }
}

/** From the request's first byte to the answer's last. All else counts as the client's. */
export function serverTime(page: Page, route: string): Promise<number> {
  return at(page.workers(), 0).evaluate((ending) => {
    const requests = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
    const ballot = requests.find(({ name }) => name.endsWith(ending));
    if (!ballot) throw new Error('No ballot was sent');
    return ballot.responseEnd - ballot.requestStart;
  }, route);
}

export async function openTimedPage(browser: Browser, url: string, awaited: string): Promise<Page> {
  const page = await browser.newPage({ locale: 'en-GB' });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.addInitScript(watchPage, awaited);
  await page.goto(url);
  return page;
}

type PickedList = List['lists'][number];

/** Picks the first list, and one of its candidates for each seat. */
export async function pickAndReview(
  page: Page,
  contest: List,
  pauses: typeof READING,
): Promise<{ list: PickedList; candidates: PickedList['candidates'] }> {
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
  return { list, candidates };
}
