import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { ALARM_ROUTES } from '@tabella/shared/api/alarms';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { answerMessage } from '@tabella/shared/casting/return-codes/statements';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { seededRandom } from '@tabella/shared/crypto/random';
import { drawCode } from '@tabella/shared/election/typed-codes';
import { trackerOf } from '@tabella/shared/format/ballots';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { openKeyFile } from '@tabella/service/key-file';
import { hasChromium } from '../testing/chromium.ts';
import { codesOnCard } from '../testing/voter-page.ts';
import { visit } from '../testing/voter-visit.ts';
import { browser, installation } from './surroundings.ts';

const DEFINITION = { title: 'Town vote', contests: [QUESTION] };
const YES = { question: answer('yes') };

describe.skipIf(!hasChromium)("the voter's pages, when something is wrong", () => {
  let election;
  const open = ({ manifest } = election) => visit(browser, installation.url, manifest);
  const ballots = async ({ params } = election) => (await installation.call(BOARD_ROUTES.status, params)).ballots;
  async function atReview(card, from = election) {
    const voter = await open(from);
    await voter.logIn(card);
    await voter.fillIn(card, YES);
    return voter;
  }
  /** Lets the server answer, and then changes or loses the answer on its way. */
  const onAnswer = (voter, path, change) =>
    voter.page.context().route(
      `**/${path}`,
      async (route) => {
        // Only when it is asked again does the server wait for a slow guardian.
        if (path === 'ballot') await route.fetch();
        const json = change(await (await route.fetch()).json(), route.request().postDataJSON());
        await (json ? route.fulfill({ json }) : route.abort());
      },
      { times: 1 },
    );
  const lose = () => undefined;

  beforeAll(async () => {
    election = await installation.createElection({ definition: DEFINITION, voters: 12 });
  });

  test('a mistyped code is caught on the device, and a code of another card is named as such', async () => {
    const [voter, card] = [await open(), election.cards[0]];
    const posts = () => voter.requests.filter((request) => request.startsWith('POST')).length;
    const slip = (code) => (code.startsWith('2') ? '3' : '2') + code.slice(1);
    await voter.open();
    for (const [typed, problem] of [
      ['', 'Type the start code from your card'],
      ['AB?', 'only letters and digits'],
      [card.startCode.slice(1), 'must have 25 characters. You typed 24'],
      [slip(card.startCode), 'A character is wrong'],
    ]) {
      await voter.typeStartCode(typed);
      await expect.poll(() => voter.focused()).toContain(problem);
    }
    expect(posts()).toBe(0);
    await voter.audit('mistyped');
    await voter.typeStartCode(drawCode('start', seededRandom('no card')));
    await voter.reads('No card in this election has that start code');

    await voter.typeStartCode(card.startCode);
    await voter.fillIn(card, YES);
    await voter.send();
    await voter.codesMatch();
    const before = posts();
    await voter.typeConfirmationCode(slip(card.confirmationCode));
    await voter.reads('A character is wrong');
    await voter.typeConfirmationCode(election.cards[1].confirmationCode);
    await voter.reads('That is not this card’s confirmation code');
    expect(posts()).toBe(before);
  });

  test('a return code that does not match, and the new card that follows', async () => {
    const card = election.cards[1];
    const voter = await atReview(card);
    await voter.send();
    await voter.button('No, it does not match').click();
    await voter.reload(card);
    await voter.reads('Do not type your confirmation code');
    await voter.audit('codes-differ');

    await installation.call(OFFICIAL_ROUTES.changeRoll, election.params, {
      id: 'new-card',
      add: [],
      replace: ['2'],
      revoke: [],
    });
    await election.office.cardsIssued('new-card');
    await voter.reload(card);
    await voter.sees('This card has been cancelled');
    await voter.audit('revoked');
    await voter.button('Use another card').click();
    await voter.sees('Town vote');
    expect(await voter.text()).not.toContain('Your place is kept');
    await voter.vote((await election.office.cards('new-card').next()).value, YES);
    const later = await voter.newTab();
    await later.open();
    await later.sees('Town vote');
    expect(await later.text()).not.toContain('Your place is kept');
  });

  test.for([
    ['tab', 7],
    ['device', 8],
  ])('a second %s that reviewed No says that a Yes is waiting, and can finish it', async ([where, place]) => {
    const [card, first] = [election.cards[place], await open()];
    const second = where === 'tab' ? await first.newTab() : await open();
    await second.logIn(card);
    await second.fillIn(card, { question: answer('no') });
    await second.saved();
    await first.logIn(card);
    if (where === 'tab') await first.button(/^Change/).click();
    await first.pick(election.manifest.contests[0], YES.question);
    await first.button(where === 'tab' ? 'Return to review' : 'Continue').click();
    await first.send();
    await first.page.close();

    await second.button('Send my ballot').click();
    await second.sees('Another ballot is waiting');
    await second.reads('The choices that you made on this page will not count');
    expect(await second.shownChoices()).toEqual(['Yes']);
    await second.audit(`another-${where}`);
    await second.reload(card);
    await second.sees('This card has sent a ballot');
    expect(await second.shownChoices()).toEqual(['Yes']);
    expect(await second.takeUp()).toEqual(codesOnCard(election.manifest, card, YES));
    await second.confirm(card);
  });

  test('a browser whose generator is stuck is refused, and so is the second of two that give the same bytes', async () => {
    /** The worker is made from a blob, so this runs in it before its own code. */
    async function withGenerator(code) {
      const voter = await open();
      await voter.page.addInitScript((source) => {
        window.Blob = class extends Blob {
          constructor(parts, options) {
            super([source, ...parts], options);
          }
        };
      }, `let state = 1; crypto.getRandomValues = (bytes) => { bytes.forEach((_, at) => (bytes[at] = ${code})); return bytes; };`);
      return voter;
    }
    const alarms = async () => (await installation.call(ALARM_ROUTES.list, {})).alarms;
    const [one, other] = election.cards.slice(9);
    const stuck = await withGenerator('0');
    await stuck.logIn(one);
    await stuck.sees('This browser is not safe to vote with');
    await stuck.audit('randomness');

    const sameEverywhere = '(state = (state * 48271) % 2147483647) >> 12';
    const [first, second] = [await withGenerator(sameEverywhere), await withGenerator(sameEverywhere)];
    await first.logIn(one);
    await first.sees(QUESTION.title);
    expect(await alarms()).toEqual([]);
    await second.logIn(other);
    await second.sees('This browser is not safe to vote with');
    expect(await alarms()).toMatchObject([{ kind: 'repeated-randomness', subject: election.id }]);
    await election.vote(other);
  });

  test('the codes of an emailed card are not said to prove more than they do', async () => {
    const emailed = await installation.createElection({ definition: { ...DEFINITION, delivery: 'email' }, voters: 1 });
    const voter = await atReview(emailed.cards[0], emailed);
    await voter.send();
    await voter.reads('unless this device can read the email with your card');
    await voter.audit('codes-emailed');
    await voter.codesMatch();
    await voter.typeConfirmationCode(emailed.cards[0].confirmationCode);
    await voter.reads('could show this code anyway');
    await voter.codesMatch();
    await voter.reads('delete that email');
  });

  test('a lost connection says where the vote stands, and trying again counts it once', async () => {
    const [voter, card, before] = [await open(), election.cards[2], await ballots()];
    await onAnswer(voter, 'login', lose);
    await voter.logIn(card);
    await voter.reads('There is no connection, and nothing has changed');
    await voter.button('Start').click();
    await voter.fillIn(card, YES);

    await onAnswer(voter, 'ballot', lose);
    await voter.button('Send my ballot').click();
    await voter.sees('The connection was lost');
    await voter.reads('Your ballot may have arrived, but it does not count');
    await voter.audit('offline-sending');
    await voter.button('Try again').click();
    expect(await voter.shownCodes()).toEqual(codesOnCard(election.manifest, card, YES));

    await voter.codesMatch();
    await onAnswer(voter, 'confirmation', lose);
    await voter.typeConfirmationCode(card.confirmationCode);
    await voter.reads('We cannot tell yet whether your vote is cast');
    await voter.page.goBack();
    expect(await voter.text()).not.toContain('not cast');
    await voter.audit('offline-confirming');
    await voter.button('Try again').click();
    expect(await voter.shownFinalisationCode()).toBe(card.finalisationCode);
    expect(await ballots()).toBe(before + 1);
  });

  test('a card that has voted shows its finalisation code and receipt on any device', async () => {
    const card = election.cards[3];
    const late = await atReview(card);
    await election.vote(card);
    await late.button('Send my ballot').click();
    await late.sees('This card has already voted');
    await late.reads('Only that earlier ballot counts');
    await late.audit('overtaken');

    const voter = await open();
    await voter.logIn(card);
    expect(await voter.shownFinalisationCode()).toBe(card.finalisationCode);
    await voter.audit('already-voted');
    await voter.button('No, it does not match').click();
    await voter.reads('Do not assume that your vote is cast');
    await voter.audit('finalisation-differs');
    await voter.button('Compare the code again').click();
    await voter.codesMatch();
    const receipt = await installation.call(BOARD_ROUTES.tracker, {
      ...election.params,
      tracker: await voter.tracker(),
    });
    expect(receipt.entry).toContain(card.id);
  });

  test('a guardian that signs a wrong answer is named, and the others still give the codes', async () => {
    const folder = join(installation.folder, 'guardian-2');
    const { identity, name } = await openKeyFile(
      folder,
      'guardian',
      readFileSync(join(folder, 'passphrase'), 'utf8').trim(),
    );
    const lie = ({ answers }, ballot) => {
      const vote = {
        fingerprint: election.fingerprint,
        card: ballot.card,
        tracker: trackerOf(election.fingerprint, ballot),
      };
      const sealed = new Uint8Array(80).fill(7);
      const signature = toBase64Url(identity.ed25519.sign(answerMessage(vote, 'guardian-2', sealed)));
      return {
        answers: answers.map((given) =>
          given.guardian === 'guardian-2' ? { ...given, sealed: toBase64Url(sealed), signature } : given,
        ),
      };
    };
    const card = election.cards[4];
    const voter = await atReview(card);
    await onAnswer(voter, 'ballot', ({ answers }, ballot) => lie({ answers: answers.slice(0, 3) }, ballot));
    await voter.button('Send my ballot').click();
    await voter.sees('The service cannot answer now');
    await voter.page.getByText('Details for the organisers').click();
    await voter.reads('guardian-2');
    await voter.audit('too-few-guardians');

    await onAnswer(voter, 'ballot', lie);
    await voter.button('Try again').click();
    expect(await voter.shownCodes()).toEqual(codesOnCard(election.manifest, card, YES));
    await voter.reads(`A guardian gave a wrong answer: ${name}`);
    await voter.audit('wrong-guardian');
  });

  test('a server that changes the ballot paper is found out by the card', async () => {
    const voter = await open();
    await onAnswer(voter, 'login', (offered) => {
      offered.setup.manifest.contests[0].title.en = 'Do not build the bridge?';
      return offered;
    });
    await voter.logIn(election.cards[5]);
    await voter.sees('The server’s answer does not fit your card');
    await voter.audit('untrusted');
  });

  test('voting closes before one voter confirms, and another can still see the receipt', async () => {
    const closing = await installation.createElection({ definition: DEFINITION, voters: 2 });
    const [voted, slow] = closing.cards;
    await closing.vote(voted);
    const voter = await atReview(slow, closing);
    await voter.send();
    await voter.codesMatch();
    await installation.call(OFFICIAL_ROUTES.close, closing.params, {});
    await voter.typeConfirmationCode(slow.confirmationCode);
    await voter.reads('No vote was cast with this card');
    await voter.audit('closed-uncast');
    expect(await ballots(closing)).toBe(1);

    await voter.open();
    await voter.sees('Voting has closed');
    await voter.audit('closed');
    await voter.button('Show my receipt').click();
    await voter.typeStartCode(voted.startCode);
    expect(await voter.shownFinalisationCode()).toBe(voted.finalisationCode);
    expect(await voter.text()).not.toMatch(/already voted|tell the organisers/);
    expect(await voter.page.evaluate(() => localStorage.length)).toBe(0);
  });

  test('an address that names no election', async () => {
    const voter = await open({ manifest: { id: 'nothing' } });
    await voter.open();
    await voter.sees('There is no election at this address');
    await voter.audit('missing');
  });

  test('an address without HTTPS asks for no code', async () => {
    // Browsers trust loopback, so the pages are handed over under another name. No request leaves the browser.
    const origin = 'http://tabella.invalid';
    const voter = await visit(browser, origin, election.manifest);
    await voter.page.context().route('**', async (route) => {
      const url = installation.url + new URL(route.request().url()).pathname;
      await route.fulfill({ response: await route.fetch({ url }) });
    });
    await voter.open(`#code=${election.cards[6].startCode}`);
    await voter.sees('This address is not secure');
    expect([await voter.page.getByRole('textbox').count(), voter.page.url()]).toEqual([0, voter.url]);
    await voter.audit('insecure');
  });

  test.each(['window.Worker', 'Crypto.prototype.getRandomValues'])('a browser without %s', async (feature) => {
    const voter = await open();
    await voter.page.addInitScript(`delete ${feature}`);
    await voter.open();
    await voter.sees('You cannot vote with this browser');
    expect(await voter.page.getByRole('textbox').count()).toBe(0);
    await voter.audit('browser');
  });
});
