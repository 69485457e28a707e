import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasRust } from '@tabella/lab/node/baseline';
import { fromHex } from '@tabella/lab/rho/challenge';
import { Curve } from '@tabella/lab/rho/curve';
import { stints } from '@tabella/lab/rho/volunteer';
import { seeded } from '@tabella/lab/testing/coins';
import { available } from './testing/available.ts';
import { axeFindings } from './testing/axe.ts';
import { hasChromium, launchChromium, newProfile } from './testing/chromium.ts';
import { tabella } from './testing/processes.ts';

async function json(...args) {
  const { status, stdout } = await tabella('lab', ...args, '--json').ended;
  return { status, ...JSON.parse(stdout) };
}

const solves = (challenge, logarithm) => new Curve(challenge).combine(fromHex(logarithm), -1n) === undefined;
const positive = expect.toSatisfy((value) => value > 0);

describe('the commands', () => {
  test('lab rho solves on several threads, and refuses a size out of range with the reason', async () => {
    const run = await json('rho', '--bits', '36', '--threads', '2');
    expect(run).toMatchObject({
      status: 0,
      solved: true,
      steps: positive,
      expectedSteps: positive,
      stepsPerSecond: positive,
    });
    expect(solves(run.challenge, run.logarithm)).toBe(true);
    expect(await json('rho', '--bits', '252')).toMatchObject({
      status: 1,
      solved: false,
      error: expect.stringContaining('from 16 to 80'),
    });
  });

  test('lab schemes gives its keys, and names what it has', async () => {
    const { status, schemes } = await json('schemes', 'newhope', 'ntru', '--milliseconds', '1', '--trials', '7');
    const figures = { keygenMs: positive, encryptMs: positive, decryptMs: positive, trials: 7, failures: 0 };
    expect({ status, schemes }).toMatchObject({
      status: 0,
      schemes: [
        { name: 'ntru', ...figures },
        { name: 'newhope', ...figures },
      ],
    });
    expect(schemes[0].parts.keygen).toMatchObject({ inversion: positive, products: positive, hashing: 0 });
    expect(await json('schemes', 'alea')).toMatchObject({
      status: 1,
      schemes: [],
      error: expect.stringContaining('ring-lizard'),
    });
  });

  test.skipIf(!available('Rust', hasRust()))(
    'lab strength runs a native baseline that takes the same walk',
    async () => {
      const { stdout, status } = await tabella('lab', 'strength', '--milliseconds', '1', '--challenges', '2').ended;
      expect(stdout).toMatch(/times slower than native code[^]*An extrapolation[^]*112 .*\n +131 .*\n +252 /);
      expect(status).toBe(0);
    },
  );
});

describe('lab serve', () => {
  const folder = mkdtempSync(join(tmpdir(), 'tabella-test-'));
  let lab, url, browser;
  async function start(port = '0') {
    lab = tabella('lab', 'serve', '--port', port, '--data', folder);
    url = await lab.until(() => /http:\S+/.exec(lab.said.stdout)[0]);
  }
  async function ask(path, body) {
    const response = await fetch(`${url}/api/v1${path}`, body && { method: 'POST', body: JSON.stringify(body) });
    return { status: response.status, body: await response.json() };
  }
  beforeAll(() => start());
  afterAll(async () => {
    await browser?.close();
    await lab.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  test('checks points, keeps them through a crash, and solves on a collision', async () => {
    const refusal = (status, reason) => ({ status, body: { message: expect.stringContaining(reason) } });
    expect(await ask('/challenges', { bits: 81 })).toMatchObject(refusal(400, 'would take weeks'));
    const { challenge } = (await ask('/challenges', { bits: 28 })).body;
    expect(await ask('/challenges', { bits: 28, h: challenge.g })).toMatchObject(refusal(400, '"h"'));

    const work = stints(challenge, seeded('volunteer'));
    const report = (points, id = challenge.id) =>
      ask(`/challenges/${id}/points`, { volunteer: '0'.repeat(16), points });
    const [point, other] = work.next().value.points;
    expect(await report([other, { ...point, x: other.x }])).toMatchObject(refusal(422, 'Point 2 is false'));
    expect(await report([point], 'f'.repeat(16))).toMatchObject(refusal(404, 'no such challenge'));
    const kept = { challenge, points: 1, volunteers: 1, logarithm: null };
    expect((await report([point])).body).toEqual(kept);

    await lab.stop('SIGKILL');
    await start();
    // A point that had been lost would count again.
    expect((await report([point])).body).toEqual(kept);
    expect((await ask('/challenges', { bits: 28 })).body).toEqual(kept);
    let logarithm = null;
    while (logarithm === null) ({ logarithm } = (await report(work.next().value.points)).body);
    expect(solves(challenge, logarithm)).toBe(true);
  });

  async function visit(path) {
    browser ??= await launchChromium();
    const context = browser.contexts()[0] ?? (await newProfile(browser));
    const page = await context.newPage();
    page.setDefaultTimeout(200_000);
    await page.goto(url + path);
    return page;
  }
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

  /** Set TABELLA_SCREENSHOTS to a folder to see the page. */
  async function inspect(page, name) {
    for (const [width, colorScheme] of [
      [1100, 'light'],
      [320, 'dark'],
    ]) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      const shots = process.env.TABELLA_SCREENSHOTS;
      if (shots) await page.screenshot({ path: join(shots, `lab-${name}-${width}.png`), fullPage: true });
      expect(await axeFindings(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  }

  test.skipIf(!hasChromium)('two tabs solve a challenge together, and a volunteer can stop', async () => {
    const first = await visit('/strength');
    await first.getByLabel('Size in bits').fill('112');
    await press(first, 'Make a challenge');
    await first.getByRole('alert').getByText('would take weeks').waitFor();
    const make = async (bits) => {
      await first.getByLabel('Size in bits').fill(bits);
      await press(first, 'Make a challenge');
      await first.getByRole('heading', { name: `A challenge of ${bits} bits` }).waitFor();
    };

    await make('72');
    await press(first, 'Start');
    await first.getByText('None yet').waitFor({ state: 'detached' });
    const closed = first.workers()[0].waitForEvent('close');
    await press(first, 'Stop');
    await closed;

    await make('36');
    const second = await visit('/strength');
    // Neither tab may finish alone while the other is still starting.
    const volunteers = new Set();
    let release;
    const bothAtWork = new Promise((resolve) => (release = resolve));
    await first.context().route('**/points', async (route) => {
      if (volunteers.add(route.request().postDataJSON().volunteer).size === 2) release();
      await bothAtWork;
      await route.continue();
    });
    for (const page of [first, second]) await press(page, 'Start');
    for (const page of [first, second]) await page.getByText('Two walks met').waitFor();
    const [{ challenge, logarithm, volunteers: counted }] = (await ask('/challenges')).body;
    expect([challenge.bits, counted, solves(challenge, logarithm)]).toEqual([36, 2, true]);
    await second.getByText(String(fromHex(logarithm)), { exact: true }).waitFor();
    await second.close();
    await inspect(first, 'strength');
    await first.close();
  });

  test.skipIf(!hasChromium)('the device check times ballots and schemes in a worker, and exports them', async () => {
    const page = await visit('/');
    await page.getByText('Choose what to measure').click();
    await press(page, 'Choose none');
    for (const name of ['ristretto255', 'post-quantum', 'kyber-2017'])
      await page.getByRole('checkbox', { name }).check();
    await Promise.all([page.waitForEvent('worker'), press(page, 'Start')]);
    await page.getByText('Finished.').waitFor();
    await inspect(page, 'device');

    const saved = async (name) => {
      const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
      return readFileSync(await download.path(), 'utf8');
    };
    const { ballots, schemes } = JSON.parse(await saved('Save as JSON'));
    expect(ballots).toMatchObject(
      ['ristretto255', 'post-quantum'].map((suite) => ({ suite, finishMs: positive, bytes: positive })),
    );
    expect(schemes).toMatchObject([{ name: 'kyber-2017', trials: positive, failures: 0 }]);
    expect(await saved('Save as CSV')).toContain(`kyber-2017,encryptMs,${schemes[0].encryptMs},0.67,5.78\r\n`);
  });
});
