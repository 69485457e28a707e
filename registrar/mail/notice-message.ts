/** A notice holds no card, tracker or time: beside a name, each would show whose ballot is which. Nor has it a link to imitate. */
import type { Manifest } from '@tabella/shared/election/manifest';
import type { Voter } from '@tabella/shared/election/roll';
import { at } from '@tabella/shared/lists';
import { textIn } from '@tabella/shared/text';
import { cardWordsIn, textsIn } from '../pdf/card-words.ts';
import type { Notice } from '../store/mail-queue.ts';
import { layOut, type Block } from './layout.ts';
import type { Message } from './smtp.ts';

/** Where the voter's language is not known, it is in each of the election's. */
export function noticeMessage(
  { title, languages }: Manifest,
  { name }: Voter,
  { topics, to, language }: Notice,
): Message {
  const parts = (language ? [language] : languages)
    .map((tag) => ({ locale: cardWordsIn(tag, languages).locale, title: textIn(title, tag, languages) }))
    .filter(({ locale }, index, all) => all.findIndex((part) => part.locale === locale) === index);
  const isBallot = topics.includes('ballot');
  const blocks = parts.flatMap(({ locale, title: text }): Block[] => {
    const words = textsIn(locale).notices;
    return [
      { type: 'title', text },
      // A household may share one address.
      ...(name ? [{ type: 'facts', rows: [[textsIn(locale).mail.for, name]] } as const] : []),
      ...topics.map((topic): Block => ({ type: 'text', text: words[topic] })),
      isBallot
        ? { type: 'warning', title: words.notYourBallotTitle, text: words.notYourBallot }
        : { type: 'warning', title: words.unexpectedTitle, text: words.unexpected },
    ];
  });
  const subjects = parts.map(({ locale }) => textsIn(locale).notices[isBallot ? 'ballotSubject' : 'changeSubject']);
  const first = at(parts, 0);
  return { ...layOut(`${subjects.join(' / ')} – ${first.title}`, first.locale, blocks), to: { name, address: to } };
}
