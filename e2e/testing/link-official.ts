/** An official who runs an election by link, from an empty dashboard to the count. */
import { ACCOUNT_ROUTES } from '@tabella/shared/api/account';
import { shows } from './chromium.ts';
import { file, openDashboard } from './editor-page.ts';

const ACCOUNT = { name: 'Official One', password: 'four quite unrelated words' };

/** Makes the installation's first account, and is signed in to it. */
export async function openLinkOfficial(browser, installation, options = {}) {
  const official = await openDashboard(browser, installation.url, { locale: 'en-GB', ...options });
  const { page, press, link, field, reaches, confirm } = official;
  const { token } = await installation.call(ACCOUNT_ROUTES.setupToken, {});
  await page.request.post(`${installation.url}/api/v1${ACCOUNT_ROUTES.setUp.path}`, { data: { token, ...ACCOUNT } });
  await page.goto(`${installation.url}/dashboard`);

  /** A guardian's row, in the editor or on the election's page. */
  const guardian = (name) =>
    page.getByRole('list', { name: 'Guardians' }).getByRole('listitem').filter({ hasText: name });

  async function goOn(step) {
    await press('Continue');
    await reaches(step);
  }

  return Object.assign(official, {
    guardian,
    /** `roll` is the text of a CSV file. A roll with addresses needs a mail server. Ends on "Way of voting". */
    async beginWithRoll(title, roll) {
      await link('New election').click();
      await press('A yes or no question');
      await field('Title').fill(title);
      await goOn('Voters');
      await field('Roll file').setInputFiles(file('members.csv', roll));
      await official.useRoll();
      await goOn('Way of voting');
      for (const proposed of ['With a personal link, by email Proposed', 'Independent guardians Proposed'])
        await shows(page.getByRole('radio', { name: proposed })).toBeChecked();
      await official.reads('It takes 2 together to read a vote');
      await official.audit('official-way-of-voting');
    },
    /** Each has a `name` and an `email`. */
    async invite(guardians) {
      for (const [index, { name, email }] of guardians.entries()) {
        await field(`Name of guardian ${index + 1}`).fill(name);
        await field(`Email of guardian ${index + 1}`).fill(email);
      }
      await press('Invite the guardians');
      await official.button('Invite the guardians').waitFor({ state: 'detached' });
    },
    /** From "Way of voting" to "Check and create". The contest's id is "question". */
    async writeQuestion(question) {
      await goOn('Contest 1');
      await field('Question').fill(question);
      await press('Done with this contest');
      await goOn('Times');
      await goOn('Check and create');
    },
    /** Waits until the guardians' pages have made the keys. */
    async words() {
      const list = page.getByRole('region', { name: 'The call' }).getByRole('list', { name: 'The twelve words' });
      await list.waitFor();
      await official.audit('official-call');
      return list.getByRole('listitem').allInnerTexts();
    },
    async confirmWords() {
      await press('Every guardian has these twelve words');
    },
    /** Waits for every confirmation of the words, and for the links to be made. */
    async openVoting() {
      await page.getByRole('button', { name: /^Open voting/ }).click();
      await confirm('Yes, open voting');
      await reaches('Voting');
    },
    /** With every guardian away. */
    async closeVoting() {
      await press('Close voting and count');
      await confirm('Yes, close for good');
      await official.reads('The count goes on when');
      await page.getByRole('button', { name: 'Remind' }).first().waitFor();
      await official.audit('official-count');
    },
  });
}
