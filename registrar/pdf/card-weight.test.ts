import { describe, expect, test } from 'vitest';
import { COUNCIL, QUESTION } from '@tabella/shared/testing/parties';
import { PlayedElection } from '@tabella/shared/testing/played-election';
import { PlayedLink } from '@tabella/shared/testing/played-link';
import { CARD_MESSAGES } from '../mail/messages.ts';
import { hasPdftotext, pagesOf } from '../testing/pdf.ts';
import { voter } from '../testing/played-mail-sender.ts';
import { openWitness } from '../testing/played-witness.ts';
import { CardsDocument } from './cards-document.ts';
import { printJobFor } from './cards-pdf.ts';

const WEIGHTS = ['0.25', '1.25'];
const jobFor = ({ state }, language) => printJobFor(state, { publicUrl: 'https://vote.example', language });

async function print(played, places, language = 'en') {
  const document = new CardsDocument(jobFor(played, language));
  const cards = played.issue(places).map(({ printed }) => ({ voter: voter('a'), card: printed }));
  const pdf = Buffer.concat([document.add(cards), await document.end()]);
  return pagesOf(pdf, ['-raw']).map((page) => page.replace(/\s+/g, ' '));
}

describe.skipIf(!hasPdftotext)('in print', () => {
  test.each([
    ['a letter', () => new PlayedLink({ weights: WEIGHTS }).ceremony().confirmWords()],
    ['a card with return codes', () => new PlayedElection({ weights: WEIGHTS, guardians: 1 }).ceremony()],
  ])('%s has its own weight, as its language writes it', async (_name, start) => {
    const pages = await print(start(), [{ weight: 1 }, { weight: 5 }], 'de');
    expect(pages.join(' ').match(/Ihr Stimmgewicht \S+/g)).toEqual(['Ihr Stimmgewicht 0,25', 'Ihr Stimmgewicht 1,25']);
  });

  test('a card with its own set of contests has the codes of just those', async () => {
    const contests = [QUESTION, { ...COUNCIL, eligible: [{ column: 'Block', values: ['A'] }] }];
    const played = new PlayedElection({ definition: { contests }, guardians: 1 }).ceremony();
    const pages = await print(played, [{ style: 'set:8' }, { style: 'set:c' }]);
    const titlesOn = (page) => played.manifest.contests.filter(({ title }) => page.includes(title.en)).length;
    expect(pages.map(titlesOn)).toEqual([0, 1, 0, 2]);
  });
});

test("an invitation by link has the voter's weight", async () => {
  const roll = [voter('a', { weight: '0.25' }), voter('b', { weight: '1.25' })];
  const weights = { scale: '4/1', notation: 'decimal', exactTotals: false };
  const { invitations } = await openWitness(roll, { overrides: { weights } });
  expect(invitations.map(({ text }) => /Weight of your vote:?\s+(\S+)/.exec(text)?.[1])).toEqual(WEIGHTS);
});

test("an emailed card has the voter's weight", () => {
  const played = new PlayedElection({ weights: WEIGHTS, guardians: 1 }).ceremony();
  const [{ printed }] = played.issue([{ weight: 5 }]);
  const { text } = CARD_MESSAGES['return-codes'].card({ job: jobFor(played), voter: voter('a'), weight: 5 }, printed);
  expect(text).toMatch(/Weight of your vote:?\s+1\.25/);
});
