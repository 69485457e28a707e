/** A guardian's longest visit to a count, in Chromium, with the page opened from disk and against the real services. */
import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from '@playwright/test';
import { attend } from '@tabella/mixnet/core/visit/attend';
import type { VisitEnvironment } from '@tabella/mixnet/core/visit/environment';
import { readInvitation } from '@tabella/mixnet/core/visit/invitation';
import { makeKeyFile, openKeyFile } from '@tabella/mixnet/core/visit/key-file';
import { COUNT, PROGRESS, QUESTIONS, SET_UP } from '@tabella/mixnet/core/visit/texts';
import type { VisitView } from '@tabella/mixnet/core/visit/view';
import { GuardianVisit } from '@tabella/mixnet/core/visit/visit';
import { GUARDIAN_OFFICE_ROUTES } from '@tabella/shared/api/guardians';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { estimateVisit } from '@tabella/shared/casting/link/visit-estimate';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { integerSource, systemRandom } from '@tabella/shared/crypto/random';
import { guardianId } from '@tabella/shared/election/manifest';
import { at, range } from '@tabella/shared/lists';
import { httpTransport } from '@tabella/service/http-transport';
import { startInstallation } from '../local/installation.ts';
import { inScratchFolder } from '../local/scratch.ts';
import { progress } from '../output.ts';
import { hasConfirmed } from '../simulate/invited-guardians.ts';
import { castByLinkOn } from '../simulate/link-voter.ts';
import { hasEnded, SimulatedOfficial, simulatedRoll, STALLED_MS } from '../simulate/official.ts';
import { progressBar } from '../simulate/progress-bar.ts';
import { readExample } from '../simulate/scenario.ts';
import { inCrowd, newDevice, randomChoices } from '../simulate/voter.ts';
import { findChromium, launchChromium } from '../tools/chromium.ts';
import { onThisMachine } from '../visit/environment.ts';
import { pageCommand } from '../visit/page-command.ts';
import { prefixed, type BenchOptions, type Figures } from './benchmark.ts';
import { VOTERS_AT_ONCE } from './crowd.ts';

const BALLOTS = { full: 5000, quick: 10 };
const [GUARDIANS, QUORUM] = [3, 2];
const PASSPHRASE = 'only for a benchmark';

async function visitUntil(keyFile: string, environment: VisitEnvironment, until: (view: VisitView) => boolean) {
  const visit = await GuardianVisit.start(await openKeyFile(utf8(keyFile), PASSPHRASE, environment), environment);
  await attend(visit, environment.clock, { until }).finally(() => visit.leave());
}

async function enrol(office: SimulatedOfficial, invitation: string, environment: VisitEnvironment): Promise<string> {
  const params = { ...office.params, invitation };
  const invitee = { name: invitation, email: `${invitation}@example.invalid`, title: office.id, language: 'en' };
  await office.call(GUARDIAN_OFFICE_ROUTES.invite, params, invitee);
  const { link } = await office.call(GUARDIAN_OFFICE_ROUTES.link, params, {});
  const { text } = await makeKeyFile(await readInvitation(link, environment), PASSPHRASE, environment);
  await visitUntil(text, environment, ({ stage }) => stage === 'enrolled');
  return text;
}

/** Milliseconds that all of the machine's cores together have worked. */
const busyTime = (): number => cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);

async function timeVisit(browser: Browser, folder: string, keyFile: string): Promise<Figures> {
  const [pagePath, keyPath] = [join(folder, 'page.html'), join(folder, 'guardian-key.json')];
  pageCommand({ out: pagePath });
  writeFileSync(keyPath, keyFile);
  const page = await browser.newPage();
  page.setDefaultTimeout(4 * STALLED_MS);
  const press = (name: string): Promise<void> => page.getByRole('button', { name }).click();
  await page.goto(pathToFileURL(pagePath).href);
  await press(SET_UP.open);
  await page.getByLabel(SET_UP.fileLabel).setInputFiles(keyPath);
  await page.getByLabel(SET_UP.passphraseLabel, { exact: true }).fill(PASSPHRASE);

  const [began, busyBefore] = [performance.now(), busyTime()];
  await press(SET_UP.open);
  await press(COUNT.accept);
  const checked = performance.now();
  await press(QUESTIONS.first);
  await page.getByText(PROGRESS.mayCloseLater).waitFor();
  const ms = performance.now() - began;
  const busyCores = (busyTime() - busyBefore) / ms;
  await page.close();
  return { seconds: ms / 1000, 'checking-ballots-seconds': (checked - began) / 1000, 'busy-cores': busyCores };
}

export async function benchVisit({
  quick,
  ballots = quick ? BALLOTS.quick : BALLOTS.full,
}: BenchOptions): Promise<Figures> {
  if (!findChromium()) {
    progress('Nothing is timed: this benchmark needs Chromium.');
    return {};
  }
  const example = await readExample('referendum');
  const definition = { ...example, casting: 'link', delivery: 'print', quorum: QUORUM } as const;
  return inScratchFolder(async (folder, defer) => {
    const installation = await startInstallation({ folder: join(folder, 'parties'), guardians: 0 });
    defer(() => installation.stop());
    const { show, end } = progressBar();
    defer(end);
    const office = new SimulatedOfficial(installation, 'visit');

    return onThisMachine(join(folder, 'notes'), async (environment) => {
      const ids = range(GUARDIANS, 1).map(guardianId);
      const keyFiles = await Promise.all(ids.map((id) => enrol(office, id, environment)));
      await office.create(definition, simulatedRoll(definition, ballots), false, ids);
      await Promise.all(keyFiles.map((keyFile) => visitUntil(keyFile, environment, hasConfirmed)));
      await office.call(OFFICIAL_ROUTES.consent, office.params, { subject: 'words' });
      await office.cardsIssued();
      await office.open();
      const [transport, below] = [httpTransport(installation.url), integerSource(systemRandom)];
      let cast = 0;
      await inCrowd(office.cards(), VOTERS_AT_ONCE, async (card) => {
        await castByLinkOn(newDevice(transport), office.id, card, randomChoices(definition, card, below));
        show('Voting', ++cast, ballots);
      });
      await office.close();
      end();

      // The second guardian checks the ballots and the first one's shuffle, shuffles, and decrypts.
      await visitUntil(at(keyFiles, 0), environment, ({ stage, idle }) => stage === 'count' && idle);
      const browser = await launchChromium();
      defer(() => browser.close());
      const figures = await timeVisit(browser, folder, at(keyFiles, 1));
      await visitUntil(at(keyFiles, 0), environment, ({ stage }) => stage === 'counted');
      const { status } = await office.until('the result', hasEnded);
      if (status.ballots !== ballots || !status.lists.every(({ decryptedBy }) => decryptedBy.includes(guardianId(2))))
        throw new Error('The page did not count all the ballots');
      const estimate = estimateVisit({ contests: definition.contests, voters: ballots, quorum: QUORUM }).seconds;
      return prefixed('visit', { ballots, ...figures, cores: availableParallelism(), 'estimate-seconds': estimate });
    });
  });
}
