/** A guardian with a laptop: a browser profile, and a folder for the saved page and the key file. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { axeFindings } from './axe.ts';
import { newProfile } from './chromium.ts';

const DESKTOP = { width: 1024, height: 768 };
const PHONE = { width: 320, height: 568 };

export class GuardianLaptop {
  /** What the page may never do: throw, or break its policy. */
  faults = [];
  page;
  pageFile;
  keyFile;

  /** `files` are those of another laptop, as from a USB stick. */
  static async start(browser, folder, passphrase, files = {}) {
    mkdirSync(folder, { recursive: true });
    const context = await newProfile(browser, { locale: 'en-GB', viewport: DESKTOP });
    const laptop = Object.assign(new GuardianLaptop(), { context, folder, passphrase }, files);
    context.on('weberror', (thrown) => laptop.faults.push(thrown.error().message));
    context.on('console', (said) => /Content Security Policy/i.test(said.text()) && laptop.faults.push(said.text()));
    return laptop;
  }

  press = (name) => this.page.getByRole('button', { name, exact: true }).click();
  field = (label) => this.page.getByLabel(label, { exact: true });
  sees = (name) => this.page.getByRole('heading', { name }).waitFor();
  reads = (words) => this.page.getByText(words).first().waitFor();
  text = () => this.page.locator('main').innerText();
  close = () => this.page.close();

  async goTo(url) {
    await this.page?.close();
    this.page = await this.context.newPage();
    await this.page.goto(url);
  }

  openPage = () => this.goTo(pathToFileURL(this.pageFile).href);

  async #download(control) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), control.click()]);
    const path = join(this.folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async savePage(link) {
    await this.goTo(link);
    this.pageFile = await this.#download(this.page.getByRole('link', { name: 'Save the guardian’s page' }));
  }

  async paste(link) {
    await this.field('The invitation’s link').fill(link);
    await this.press('Continue');
  }

  async choosePassphrase(passphrase = this.passphrase, repeated = passphrase) {
    await this.field('Passphrase').fill(passphrase);
    await this.field('Type it again').fill(repeated);
    await this.press('Make my key file');
  }

  async saveKeyFile() {
    this.keyFile = await this.#download(this.page.getByRole('button', { name: 'Save my key file' }));
  }

  async openKeyFile(file = this.keyFile, passphrase = this.passphrase) {
    await this.field('Key file').setInputFiles(file);
    await this.field('Passphrase').fill(passphrase);
    await this.press('Open my key file');
  }

  async makeKeyFile(link) {
    await this.savePage(link);
    await this.openPage();
    await this.press('Start with my invitation');
    await this.paste(link);
    await this.choosePassphrase();
    await this.saveKeyFile();
  }

  /** From the link in the email to a key file that works. The page stays open. */
  async enrol(link) {
    await this.makeKeyFile(link);
    await this.openKeyFile();
    await this.sees('Your key file works');
  }

  async comeBack() {
    await this.openPage();
    await this.press('Open my key file');
    await this.openKeyFile();
  }

  async words() {
    const list = this.page.getByRole('list', { name: 'Your twelve words' });
    await list.waitFor();
    return list.getByRole('listitem').allInnerTexts();
  }

  /** What the browser's storage holds, for each key. */
  notes() {
    return this.page.evaluate(async () => {
      const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await resultOf(indexedDB.open('tabella-guardian'));
      return resultOf(database.transaction('notes').objectStore('notes').getAll());
    });
  }

  /** Worse than any tab in the background: the page's own timers never fire again. */
  stopTimers() {
    return this.page.evaluate(() => {
      for (let id = setTimeout(() => undefined); id > 0; id--) clearTimeout(id);
      window.setTimeout = window.setInterval = () => 0;
    });
  }

  /** As for a voter's pages. Set TABELLA_SCREENSHOTS to a folder to see each screen. */
  async audit(name) {
    const [{ page }, folder] = [this, process.env.TABELLA_SCREENSHOTS];
    for (const [colorScheme, viewport] of Object.entries({ dark: PHONE, light: DESKTOP })) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize(viewport);
      if (folder)
        await page.screenshot({ path: join(folder, `${viewport.width}-guardian-${name}.png`), fullPage: true });
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(viewport.width);
    }
    expect(await axeFindings(page), name).toEqual([]);
  }
}
