/** What only real browsers and the command line can show of sums. simulation/weighted-election.slow.test.ts has the rest. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { voteByLink } from '@tabella/cli/simulate/link-voter';
import { hasEnded, SimulatedOfficial } from '@tabella/cli/simulate/official';
import { GUARDIAN_OFFICE_ROUTES } from '@tabella/shared/api/guardians';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { hasChromium, launchChromium } from './testing/chromium.ts';
import { GuardianLaptop } from './testing/guardian-page.ts';
import { startTestInstallation } from './testing/installation.ts';
import { tabellaJson } from './testing/tabella-json.ts';
import { visit } from './testing/voter-visit.ts';

const definition = completeDefinition({ title: 'Shares', casting: 'link', contests: [QUESTION], minimumListSize: 2 });
const voters = ['4999999997', '4999999997', '3', '3'].map((weight, index) => ({
  ...{ id: `${index + 1}`, name: `Voter ${index + 1}`, email: '', group: '' },
  weight,
}));

test.skipIf(!hasChromium)(
  'a page and the command line open the greatest total, and a browser verifies it',
  async () => {
    const home = mkdtempSync(join(tmpdir(), 'tabella-test-'));
    const [site, browser] = await Promise.all([startTestInstallation({ guardians: 0 }), launchChromium()]);
    onTestFinished(() => Promise.all([browser.close(), site.stop()]).then(() => rmSync(home, { recursive: true })));
    const office = new SimulatedOfficial(site, 'shares');
    async function invite(name) {
      const params = { ...office.params, invitation: name.toLowerCase() };
      const invitee = { name, email: `${params.invitation}@example.org`, title: 'Shares', language: 'en' };
      await office.call(GUARDIAN_OFFICE_ROUTES.invite, params, invitee);
      return (await office.call(GUARDIAN_OFFICE_ROUTES.link, params, {})).link;
    }

    const ada = await GuardianLaptop.start(browser, join(home, 'ada'), 'five words that Ada knows');
    const [keyFile, passphrase] = [join(home, 'ben.key'), join(home, 'passphrase')];
    writeFileSync(passphrase, 'five words that Ben knows');
    const ben = (...given) => tabellaJson(['guardian', ...given, '--passphrase-file', passphrase, '--notes', home]);
    /** Runs the visit again for as long as it asks something. Gives all its questions. */
    async function benAgrees(agreed = []) {
      const { json } = await ben('visit', keyFile, ...agreed.flatMap(({ subject }) => ['--agree', subject]));
      return json.questions?.length ? benAgrees([...agreed, ...json.questions]) : agreed;
    }
    await Promise.all([ada.enrol(await invite('Ada')), ben('enrol', await invite('Ben'), '--out', keyFile)]);
    await office.create(definition, voters, true, ['ada', 'ben']);
    const confirmed = ada.press('Yes, all the same');
    await Promise.all([
      benAgrees(),
      confirmed,
      office.keysMade().then(() => office.call(OFFICIAL_ROUTES.consent, office.params, { subject: 'words' })),
    ]);
    const { status } = await office.cardsIssued();
    const cards = [];
    for await (const card of office.cards()) cards.push(card);
    await office.open();

    const voter = await visit(browser, site.url, status.manifest);
    await voter.vote(cards[0], { question: answer('yes') });
    await voteByLink(site.transport, office.id, cards[1], [answer('yes')]);
    await voteByLink(site.transport, office.id, cards[2], [answer('no')]);
    await office.close();

    await ada.press('Yes, count the ballots');
    await ada.press('Yes, I have not counted it before');
    await ada.reads('1 of them has a weight that is on fewer than 2 of these ballots');
    await ada.audit('rare-weights');
    await ada.press('I agree');
    const asked = await benAgrees();
    expect(asked.at(-1).message).toContain('1 of them has a weight');
    const { result } = (await office.until('the result', hasEnded)).status;
    expect(result.contests[0].total).toMatchObject({ yes: 9_999_999_994, no: 3 });
    await ada.sees('The votes are counted');
    expect(ada.faults).toEqual([]);

    await ada.goTo(`${site.url}/e/shares/verify`);
    await ada.press('Verify in this browser');
    await ada.reads('The election verifies');
  },
);
