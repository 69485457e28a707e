/** What each kind of email says. Officials cannot add words, so a server cannot use the registrar to mislead voters. */
import { newCardPath } from '@tabella/shared/api/mail';
import type { Contest } from '@tabella/shared/contests/contest';
import { fieldTexts } from '@tabella/shared/contests/labels';
import { contestsOfStyle } from '@tabella/shared/election/definition';
import { inGroupsOfFour } from '@tabella/shared/election/election';
import type { Voter } from '@tabella/shared/election/roll';
import { formatCode } from '@tabella/shared/election/typed-codes';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { castingOf, type ByCasting } from '@tabella/shared/format/schemes';
import { at } from '@tabella/shared/lists';
import { textIn } from '@tabella/shared/text';
import {
  checkingAddress,
  fill,
  secondFactorFacts,
  textsIn,
  warningsFor,
  wordsFor,
  type CardWords,
  type MailWords,
} from '../pdf/card-words.ts';
import { formatTime, startLink, type PrintJob } from '../pdf/sheet.ts';
import { layOut, type Block } from './layout.ts';
import { qrImage } from './qr-image.ts';
import type { Message } from './smtp.ts';

interface Setting extends PrintJob {
  readonly words: CardWords & MailWords;
  readonly locale: string;
}

function settingOf(job: PrintJob): Setting {
  const { locale, words } = wordsFor(job.manifest, job.language);
  return { ...job, locale, words: { ...words, ...textsIn(locale).mail } };
}

const text = (words: string): Block => ({ type: 'text', text: words });
const heading = (words: string): Block => ({ type: 'heading', text: words });
const code = (digits: string): Block => ({ type: 'code', text: digits });

function message(setting: Setting, subject: string, voter: Voter, blocks: readonly Block[]): Message {
  const { manifest, language, locale, words } = setting;
  const title = textIn(manifest.title, language, manifest.languages);
  // A household may share one address.
  const owner: Block[] = voter.name ? [{ type: 'facts', rows: [[words.for, voter.name]] }] : [];
  const content = layOut(`${subject} – ${title}`, locale, [{ type: 'title', text: title }, ...owner, ...blocks]);
  return { ...content, to: { name: voter.name, address: voter.email } };
}

function whereAndWhen(setting: Setting): [string, string][] {
  return [
    [setting.words.address, setting.votingUrl],
    [setting.words.closes, formatTime(setting, setting.closesAt)],
    ...secondFactorFacts(setting),
  ];
}

const newCardUrl = ({ votingUrl, manifest }: PrintJob): string =>
  votingUrl.replace(/\/vote\/[^/]+$/, newCardPath(manifest.id));

function codesToCompare(
  { words, language, manifest }: Setting,
  card: PrintedCard,
  contests: readonly Contest[],
): Block[] {
  const fields = contests.map((contest) => fieldTexts(contest, language, manifest.languages));
  const count = fields.flat().reduce((sum, { slots }) => sum + slots, 0);
  const tables = contests.flatMap((contest, index): Block[] => [
    { type: 'subheading', text: textIn(contest.title, language, manifest.languages) },
    ...at(fields, index).flatMap((field, number): Block[] => {
      const codes = at(at(card.returnCodes, index), number);
      const rows = field.options.map((label, option) => [label, at(codes, option)] as const);
      return [...(field.heading ? [text(field.heading)] : []), { type: 'codes', rows }];
    }),
  ]);
  return [
    heading(`2. ${words.returnCodes}`),
    text(count === 1 ? words.expectOne : fill(words.expectMany, { count })),
    ...tables,
    ...[heading(`3. ${words.confirmationCode}`), text(words.confirmationHint), code(formatCode(card.confirmationCode))],
    ...[
      heading(`4. ${words.finalisationCode}`),
      text(words.finalisationHint),
      code(inGroupsOfFour(card.finalisationCode)),
    ],
  ];
}

function idToCompare({ locale }: Setting, card: PrintedCard): Block[] {
  const { cardId, cardIdHint } = textsIn(locale).cardAudit;
  return [heading(`2. ${cardId}`), text(cardIdHint), code(inGroupsOfFour(card.id))];
}

const WHAT_TO_COMPARE: ByCasting<typeof codesToCompare> = {
  'return-codes': codesToCompare,
  'cast-or-audit': idToCompare,
};

/** The start code is in no link: a click would vote on the device that sees the card, and mail filters follow links. */
export function cardMessage(job: PrintJob, voter: Voter, card: PrintedCard, isReplacement: boolean): Message {
  const setting = settingOf(job);
  const { words, manifest, fingerprint } = setting;
  const contests = contestsOfStyle(manifest, card.style);
  const facts = whereAndWhen(setting);
  if (manifest.opensAt) facts.splice(1, 0, [words.opens, formatTime(setting, manifest.opensAt)]);
  const letter = message(setting, words.cardSubject, voter, [
    { type: 'warning', title: words.lessSafeTitle, text: words.lessSafe },
    ...(isReplacement ? [text(words.replaces)] : []),
    { type: 'facts', rows: [...facts, ...checkingAddress(setting), [words.fingerprint, inGroupsOfFour(fingerprint)]] },
    heading(words.howTo),
    { type: 'steps', items: words.steps },
    ...[heading(`1. ${words.startCode}`), code(formatCode(card.startCode))],
    { type: 'image', png: qrImage(startLink(job, card)), text: words.startHint },
    ...WHAT_TO_COMPARE[castingOf(manifest)](setting, card, contests),
    heading(words.important),
    { type: 'list', items: warningsFor(setting, contests) },
  ]);
  // A bounce goes to the sender's mailbox, which officials read. This asks that it quote the headers alone.
  return { ...letter, dsn: { ret: 'HDRS' } };
}

export function reminderMessage(job: PrintJob, voter: Voter, mayAsk: boolean): Message {
  const setting = settingOf(job);
  const { words } = setting;
  return message(setting, words.reminderSubject, voter, [
    text(words.reminder),
    { type: 'facts', rows: whereAndWhen(setting) },
    text(words.needCard),
    text(mayAsk ? words.lostAskHere : words.lostAskOrganisers),
    ...(mayAsk ? [{ type: 'link', text: newCardUrl(job) } as const] : []),
  ]);
}

/** The token is in the fragment, which no server or proxy logs. */
export function answerToRequest(
  job: PrintJob,
  voter: Voter,
  answer: { token: string } | 'hasVoted' | 'tooOften',
): Message {
  const setting = settingOf(job);
  const { words } = setting;
  const blocks: Block[] =
    typeof answer === 'string'
      ? [text(words[answer])]
      : [text(words.link), { type: 'link', text: `${newCardUrl(job)}#${answer.token}` }, text(words.notYou)];
  return message(setting, words.linkSubject, voter, [text(words.asked), ...blocks]);
}
