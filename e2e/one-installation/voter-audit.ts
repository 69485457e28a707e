import { describe, expect, test } from 'vitest';
import { marksOf } from '@tabella/shared/contests/contest';
import { countContest } from '@tabella/shared/contests/counting';
import { inGroupsOfFour } from '@tabella/shared/election/election';
import { EVERY_KIND_FILE } from '@tabella/shared/tally/trip-wires/onion/testing/every-kind';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { hasChromium } from '../testing/chromium.ts';
import { EVERY_KIND_CHOICES } from '../testing/every-kind-choices.ts';
import { scan } from '../testing/scan.ts';
import { visit } from '../testing/voter-visit.ts';
import { browser, installation } from './surroundings.ts';

const SUITE = { suite: 'post-quantum', tripWires: 20, minimumListSize: 1 };
async function shownTracker(voter) {
  await voter.sees('Cast or audit your ballot');
  return (await voter.text('.shown-tracker .grouped')).replace(/\s/g, '');
}

describe.skipIf(!hasChromium)('casting or auditing', () => {
  const open = (election, options?) => visit(browser, installation.url, election.manifest, options);

  test('a vote in every kind of contest is audited on a second device, cast, found and counted', async () => {
    const election = await installation.createElection({ definition: { ...EVERY_KIND_FILE, ...SUITE }, voters: 1 });
    const [card, voter, phone] = [election.cards[0], await open(election), await open(election)];
    await voter.open();
    await voter.reads('audit the ballot on a second device');
    await voter.expectPinnedCode();
    await voter.typeStartCode(card.startCode);
    await voter.fillIn(card, EVERY_KIND_CHOICES);
    const meant = await voter.shownChoices();
    await voter.button('Encrypt my ballot').click();
    const first = await shownTracker(voter);
    await voter.reads('Your vote is not cast yet.');
    await voter.audit('onion-tracker');
    expect(voter.takeCodeRequests()).toEqual([]);
    // What the device kept could be another tab's, so a reload shows the choices before the tracker.
    await voter.reload(card);
    await voter.button('Encrypt my ballot').click();
    expect(await shownTracker(voter)).toBe(first);

    await phone.page.goto(await scan(voter));
    await phone.sees('Tracker noted');
    await phone.audit('check-noted');
    // The tracker is in the fragment, so the server had to choose the code without it.
    await phone.expectPinnedCode();
    await voter.button('Audit this ballot').click();
    await voter.sees('Audit on your second device');
    await voter.audit('onion-audit');
    const link = await scan(voter);
    await phone.page.goto(link);
    await phone.reads('This is the tracker that you scanned before');
    expect(await phone.shownChoices()).toEqual(meant);
    expect(await phone.page.locator('.summary .grouped').allTextContents()).toEqual(
      [first, card.id, election.fingerprint].map(inGroupsOfFour),
    );
    expect(phone.page.url()).toBe(`${voter.url}/check`);
    await phone.audit('check-audited');

    await voter.reload(card);
    await voter.sees('Audit on your second device');
    expect(await scan(voter)).toBe(link);
    await voter.button('Encrypt a new ballot').click();
    await voter.sees('Review your choices');
    expect(voter.requests.filter((request) => request.endsWith('/cast'))).toEqual([]);
    voter.takeCodeRequests();
    await voter.button('Encrypt my ballot').click();
    const second = await shownTracker(voter);
    expect(second).not.toBe(first);

    // A device that showed one tracker and opens another onion.
    const secondLink = await scan(voter);
    await phone.page.goto(secondLink);
    await phone.sees('Tracker noted');
    await phone.page.goto(link);
    await phone.button('Yes, just before this audit').click();
    await phone.reads('This is not the tracker that you scanned before');

    await phone.page.goto(secondLink);
    await phone.button('Look it up on the board').click();
    await phone.sees('This tracker is not on the board');
    await voter.button('Cast my vote').click();
    expect(await voter.tracker()).toBe(second);
    await voter.audit('onion-receipt');
    expect(voter.takeCodeRequests()).toEqual([]);
    expect(
      await voter.page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith('tabella/'))),
    ).toEqual([]);
    await phone.button('Try again').click();
    await phone.sees('The ballot is on the board');
    expect(await phone.text()).toContain(inGroupsOfFour(card.id));
    await phone.audit('check-found');

    // The next voter's audit, on a phone that has looked that tracker up, or only scanned it.
    await phone.page.goto(link);
    await phone.reads('Compare the tracker');
    await phone.page.goto(secondLink);
    await phone.sees('Tracker noted');
    await phone.page.goto(link);
    await phone.sees('Did you scan this tracker?');
    await phone.audit('check-whose');
    expect(await phone.text()).not.toContain('cheating');
    await phone.button('No, I scanned none for this ballot').click();
    await phone.reads('Compare the tracker');
    expect(await phone.text()).not.toContain('cheating');

    await phone.button('Check another ballot').click();
    await phone.button('Check').click();
    await phone.reads('That is neither a tracker');
    await phone.audit('check-ask');
    await phone.page.getByRole('textbox').fill(link.slice(0, -2));
    await phone.button('Check').click();
    await phone.sees('The check failed');
    expect(phone.takeCodeRequests()).toEqual([]);

    const { contests } = await election.count();
    expect(contests.map(({ total }) => total)).toEqual(
      election.manifest.contests.map((contest) =>
        countContest(contest, {
          ballots: [marksOf(contest, EVERY_KIND_CHOICES[contest.id])],
          eligible: 1,
          rulings: [],
        }),
      ),
    );
  });

  test('a lost answer, a second tab and another device, with FrodoKEM', async () => {
    const definition = { title: 'Town vote', contests: [QUESTION], ...SUITE, kem: 'frodokem-976' };
    const election = await installation.createElection({ definition, voters: 1 });
    const [card, voter] = [election.cards[0], await open(election)];
    await voter.open();
    await voter.reads('audit the ballot on a second device');
    await voter.expectPinnedCode();
    await voter.typeStartCode(card.startCode);
    await voter.sees(QUESTION.title);
    const rival = await voter.newTab();
    await rival.logIn(card);
    await rival.fillIn(card, { question: answer('no') });
    await rival.saved();
    voter.takeCodeRequests();
    await voter.fillIn(card, { question: answer('yes') });
    await voter.button('Encrypt my ballot').click();
    const audited = await shownTracker(voter);
    await voter.saved();
    expect(voter.takeCodeRequests()).toEqual([]);

    const tab = await voter.newTab();
    await tab.logIn(card);
    await tab.button('Encrypt my ballot').click();
    expect(await shownTracker(tab)).toBe(audited);
    await tab.button('Audit this ballot').click();
    await tab.sees('Audit on your second device');
    await tab.saved();
    await tab.page.close();
    await voter.button('Cast my vote').click();
    await voter.sees('This ballot is no longer valid');
    await voter.button('Return to review').click();
    await voter.button('Encrypt my ballot').click();
    const tracker = await shownTracker(voter);
    expect(tracker).not.toBe(audited);

    await voter.page.context().route('**/cast', (route) => route.abort(), { times: 1 });
    await voter.button('Cast my vote').click();
    await voter.sees('The connection was lost');
    await rival.button('Encrypt my ballot').click();
    await rival.sees('Another ballot is waiting');
    expect(await rival.shownChoices()).toEqual(['Yes']);
    await rival.audit('onion-another');
    await voter.reload(card);
    await voter.sees('This card has sent a ballot');
    expect(await voter.shownChoices()).toEqual(['Yes']);

    await voter.page.context().route('**/cast', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await voter.button('Cast this ballot').click();
    await voter.reads('We cannot tell yet whether your vote is cast');
    await voter.reads('You know only once you see your receipt.');
    await voter.reload(card);
    expect(await voter.tracker()).toBe(tracker);

    const other = await open(election, { locale: 'de-CH' });
    await other.open();
    await other.page.getByRole('textbox').fill(card.startCode);
    await other.page.keyboard.press('Enter');
    await other.reads('Auf einem zweiten Gerät kontrollieren');
    expect(await other.text()).toContain(inGroupsOfFour(tracker));
    expect(await other.text('h1')).toMatch(/bereits|schon/);
  });
});
