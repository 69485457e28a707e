/** Proxies as members and officials meet them, in a browser and with real mail. Each test builds on the one before. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SimulatedOfficial } from '@tabella/cli/simulate/official';
import { startMailServer } from '@tabella/registrar/testing/mail-server';
import { hasPdftotext, pagesOf } from '@tabella/registrar/testing/pdf';
import { ACCOUNT_ROUTES } from '@tabella/shared/api/account';
import { MAIL_ROUTES } from '@tabella/shared/api/mail';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { PROXY_LETTERS_ROUTE, VOTER_LIST_ROUTES } from '@tabella/shared/api/voters';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { accepted } from '@tabella/shared/refusal';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { ask, decide, enter, newPerson, PASSWORD, requestsFor } from './accounts/person.ts';
import { hasChromium, launchChromium, shows } from './testing/chromium.ts';
import { openDashboard } from './testing/editor-page.ts';
import { startTestInstallation } from './testing/installation.ts';
import { eventually } from './testing/processes.ts';
import { visit } from './testing/voter-visit.ts';

const DEFINITION = {
  title: 'Owners’ meeting',
  casting: 'link',
  minimumListSize: 1,
  proxies: { cap: 2 },
  contests: [QUESTION],
};
const member = (id, more = {}) => ({
  id,
  name: `Member ${id}`,
  email: `${id.toLowerCase()}@example.org`,
  group: '',
  ...more,
});
const ROLL = [
  member('A', { proxy: 'P' }),
  member('B'),
  member('C', { email: '', postal: ['3 Park Road'] }),
  member('P'),
  member('Q'),
];
const CARD = { style: 'all' };
/** Pages set a name apart with marks that nobody sees. */
const named = (id) => `\u2068Member ${id}\u2069`;

describe.skipIf(!hasChromium)('an election with proxies', () => {
  let site, mail, browser, office, manifest, chair, clerk;
  beforeAll(async () => {
    [site, mail, browser] = await Promise.all([
      startTestInstallation({ guardians: 1 }),
      startMailServer(),
      launchChromium(),
    ]);
    await site.call(MAIL_ROUTES.setSmtp, {}, { settings: mail.settings });
    const { token } = await site.call(ACCOUNT_ROUTES.setupToken, {});
    chair = await enter(site.url, ACCOUNT_ROUTES.setUp, { token, name: 'Chair', password: PASSWORD });
    clerk = await newPerson({ url: site.url, call: chair.call }, 'Clerk', 'official');
    office = new SimulatedOfficial(site, 'owners');
    const definition = accepted(completeDefinition(DEFINITION));
    await chair.call(OFFICIAL_ROUTES.create, {}, { id: office.id, definition, voters: ROLL, sample: false });
    await decide(
      clerk,
      'approve',
      await ask(chair, OFFICIAL_ROUTES.consent, office.params, { subject: 'weak-safeguards' }),
    );
    ({ manifest } = (await office.cardsIssued()).status);
  });
  afterAll(() => Promise.all([browser?.close(), site?.stop(), mail?.close()]));

  const linkTo = (id, kind = 'code') =>
    eventually(
      () =>
        new RegExp(`http\\S+#${kind}=\\S+`).exec(
          mail
            .to(member(id).email)
            .map(({ text }) => text)
            .join('\n'),
        )[0],
    );
  async function arrive(id, kind?) {
    const voter = await visit(browser, site.url, manifest);
    await voter.openLink({ link: await linkTo(id, kind) });
    return voter;
  }
  const proxies = async () =>
    (await site.call(VOTER_LIST_ROUTES.voters, { ...office.params, show: 'by-proxy' })).voters.map(
      ({ id, proxy }) => id + proxy.id,
    );

  test('whoever approves the opening is shown each proxy on the roll', async () => {
    const request = await ask(chair, OFFICIAL_ROUTES.open, office.params, {});
    expect(JSON.stringify(request)).toContain('Member P (id P) votes in place of Member A (id A).');
    await decide(clerk, 'approve', request);
    const replacing = await ask(chair, OFFICIAL_ROUTES.changeRoll, office.params, { id: 'lost', replace: ['A'] });
    expect(JSON.stringify(replacing)).toContain('whose proxy is Member P (id P)');
    await decide(clerk, 'decline', replacing);
  });

  test('a member names a proxy by their code, and the proxy is led through three ballots', async () => {
    const [proxy, other] = await Promise.all([arrive('P'), arrive('B')]);
    await proxy.sees('Your ballots');
    await proxy.button('Be someone’s proxy').click();
    const code = await proxy.page.getByLabel('Your proxy code').inputValue();
    await proxy.audit('proxy-code');

    await other.sees(QUESTION.title);
    await other.audit('proxy-offers');
    await other.button('Name a proxy').click();
    const type = async (text) => {
      await other.page.getByLabel('Their proxy code').fill(text);
      await other.button('Continue').click();
    };
    await type(code.slice(1));
    await other.reads('must have 12 characters');
    await type('0000-0000-0000');
    await other.reads('Nobody in this election has that code');
    await other.audit('proxy-naming');
    await type(` ${code.toLowerCase()}`);
    await other.sees(`Let ${named('P')} vote for you?`);
    await other.audit('proxy-confirm');
    await other.button('Yes, name this proxy').click();
    await other.sees(`${named('P')} is your proxy`);
    await other.audit('proxy-named');

    await proxy.button('All your ballots').click();
    await proxy.button('Vote Your own ballot').click();
    await proxy.cast(CARD, { question: answer('yes') });
    await proxy.reads('You have 2 more ballots to cast');
    await proxy.audit('proxy-next');
    await proxy.button(`Next: vote for ${named('A')}`).click();
    await proxy.reads(`Ballot of ${named('A')}`);
    expect(await proxy.page.getByRole('radio', { checked: true }).count()).toBe(0);
    await proxy.audit('proxy-held');
    await proxy.cast(CARD, { question: answer('yes') });
    await proxy.button('All your ballots').click();
    await proxy.sees('Your ballots');
    await shows(proxy.page.locator('.ballot-list .tag')).toHaveText(['Cast', 'Cast', 'Not cast']);
    await proxy.audit('proxy-list');
    await proxy.button(`Vote Ballot of ${named('B')}, whose proxy you are`).click();
    await proxy.cast(CARD, { question: answer('yes') });
    await proxy.reads('All your ballots are cast.');
  });

  test('a principal takes the proxy back by the link in their notice, and votes', async () => {
    const principal = await arrive('A', 'take-back');
    await principal.reads('Your proxy has voted.');
    await principal.audit('proxy-take-back');
    expect([principal.page.url(), await proxies()]).toEqual([principal.url, ['AP', 'BP']]);
    await principal.button('Take the proxy back').click();
    await principal.sees('You have taken the proxy back');
    await principal.audit('proxy-taken-back');
    await principal.openLink({ link: await linkTo('A') });
    await principal.button('Vote again').click();
    await principal.cast(CARD, { question: answer('no') });
    await principal.openLink({ link: (await linkTo('B', 'take-back')).slice(0, -3) });
    await principal.reads('This link is incomplete or out of date');
  });

  test('it takes two officials to name one, and a member without an address gets a letter', async () => {
    const official = await openDashboard(browser, site.url);
    const { page, dialog } = official;
    await page.goto(`${site.url}/dashboard/elections/owners/voters`);
    await official.field('Name').fill('Chair');
    await official.field('Password').fill(PASSWORD);
    await official.press('Sign in');
    await official.option('checkbox', 'Member C').check();
    await official.press('Name a proxy');
    await official.press('Name this proxy', dialog);
    await official.reads('Search for the proxy');
    await official.field('The proxy’s name, address or id').fill('member');
    await official.option('radio', 'Member Q', dialog).check();
    expect(await official.option('radio', 'Member B', dialog).isDisabled()).toBe(true);
    await official.audit('proxy-dialog');
    await official.press('Name this proxy', dialog);
    await official.reads('Ask Clerk to sign in and approve');
    await official.confirm('Close');
    const request = (await requestsFor(clerk)).at(-1);
    expect([JSON.stringify(request), await proxies()]).toEqual([
      expect.stringMatching(/Let Member Q .* vote in place of Member C/),
      ['BP'],
    ]);
    await decide(clerk, 'approve', request);
    await eventually(async () => expect(await proxies()).toEqual(['BP', 'CQ']));
    await page.reload();
    await official.reads('1 member with a proxy has no email address');
    await official.reads('By proxy: Member Q');
    await official.audit('proxy-voters');
    const letters = await chair.call(PROXY_LETTERS_ROUTE, office.params);
    if (hasPdftotext) expect(pagesOf(letters)).toEqual([expect.stringMatching(/3 Park Road.*Member Q is your proxy/s)]);
  });

  test('each member counts once', async () => {
    await decide(clerk, 'approve', await ask(chair, OFFICIAL_ROUTES.close, office.params, {}));
    const { status } = await office.until('the result', (seen) => Boolean(seen.status.result));
    expect(status.result.contests[0].total).toMatchObject({ yes: 2, no: 1 });
  });
});
