import { expect, test } from 'vitest';
import { codeIn } from './link-code.ts';

const CODE = 'ABCDE-FGHJK-MNPQR-STVWX-YZ012';

test.each([
  `#code=${CODE}`,
  `#${CODE}`,
  `#code%3D${CODE}`,
  `#code=${CODE}).`,
  `#code=${CODE}&utm_source=mail`,
  `#ballot=${CODE}`,
  `<https://vote.example/vote/club#code=${CODE}>`,
])('finds the code in %s', (link) => expect(codeIn(link)).toBe(CODE));

test('gives what is left of a link that was cut short', () => expect(codeIn('#code=ABCDE-FG')).toBe('ABCDE-FG'));

test.each(['', CODE, '#content', `#tracker=${'a'.repeat(64)}`, `#audit=${CODE}`, `#sign-on-answer=code=${CODE}`])(
  'leaves "%s" alone',
  (link) => expect(codeIn(link)).toBeUndefined(),
);
