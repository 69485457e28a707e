/** How long a voter by link waits between pressing send and seeing the receipt, in Chromium, against the real services. */
import type { Browser } from '@playwright/test';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import type { List } from '@tabella/shared/contests/list/schema';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { accepted } from '@tabella/shared/refusal';
import { startInstallation, type LocalInstallation } from '../local/installation.ts';
import { inScratchFolder } from '../local/scratch.ts';
import { progress } from '../output.ts';
import { readExample } from '../simulate/scenario.ts';
import { findChromium, launchChromium } from '../tools/chromium.ts';
import { median, PHONE_FACTOR, prefixed, type BenchOptions, type Figures } from './benchmark.ts';
import { openByLink } from './link-election.ts';
import { measured, NO_PAUSE, openTimedPage, pickAndReview, READING, serverTime } from './timed-page.ts';

const VOTERS = { full: 5, quick: 1 };

interface Times {
  readonly client: number;
  readonly server: number;
}

async function timeVote(browser: Browser, link: string, contest: List, reviewMs: number): Promise<Times> {
  const page = await openTimedPage(browser, link, '.cast');
  // Nothing is computed between picks, so only the time on the review page matters.
  await pickAndReview(page, contest, { ...NO_PAUSE, reviewMs });
  await page.getByRole('button', { name: 'Cast my vote' }).click();
  await page.locator('.cast').waitFor();
  const [total, server] = [await measured(page, 'send'), await serverTime(page, '/link-ballot')];
  await page.close();
  return { client: total - server, server };
}

const onPhone = ({ client, server }: Times): number => PHONE_FACTOR * client + server;

async function timeBallot(
  browser: Browser,
  installation: LocalInstallation,
  contest: List,
  quick: boolean,
): Promise<Figures> {
  const name = `link-cast-${contest.seats}`;
  progress(`  a list and ${contest.seats} candidates`);
  const definition = accepted(completeDefinition({ title: 'Benchmark', contests: [contest] }));
  const voters = 1 + (quick ? VOTERS.quick : VOTERS.full);
  const office = await openByLink(installation, name, definition, voters);
  const times: Times[] = [];
  // The hurried voter goes first, so the others meet services that have seen a ballot of this election.
  for await (const { startCode } of office.cards()) {
    const reviewMs = quick || times.length === 0 ? 0 : READING.reviewMs;
    times.push(await timeVote(browser, `${installation.url}/vote/${name}#${startCode}`, contest, reviewMs));
  }
  const { ballots } = await office.call(BOARD_ROUTES.status, office.params);
  if (ballots !== voters) throw new Error('A page showed a receipt for a ballot that is not on the board');
  const [hurried, reading] = [times.slice(0, 1), times.slice(1)];
  return prefixed(name, {
    'phone-ms': median(reading.map(onPhone)),
    'client-ms': median(reading.map(({ client }) => client)),
    'server-ms': median(reading.map(({ server }) => server)),
    'no-pause-phone-ms': median(hurried.map(onPhone)),
  });
}

export async function benchLinkCast({ quick }: BenchOptions): Promise<Figures> {
  if (!findChromium()) {
    progress('Nothing is timed: this benchmark needs Chromium.');
    return {};
  }
  const contests = (await readExample('neuchatel')).contests.filter((contest) => contest.kind === 'list');
  return inScratchFolder(async (folder, defer) => {
    const installation = await startInstallation({ folder, guardians: 1 });
    defer(() => installation.stop());
    const browser = await launchChromium();
    defer(() => browser.close());
    const figures: Figures = {};
    for (const contest of quick ? contests.slice(0, 1) : contests)
      Object.assign(figures, await timeBallot(browser, installation, contest, quick));
    return figures;
  });
}
