/** By link, a small list is neither opened nor withheld without the registrar. */
import { expect, test } from 'vitest';
import { isWithheldForGood } from '../../board/consents.ts';
import { maxTotalWeight } from '../../election/card-place.ts';
import { shuffleOf } from '../../tally/shuffle/state.ts';
import { candidates, manifestFor, QUESTION } from '../../testing/parties.ts';
import { PlayedLink } from '../../testing/played-link.ts';

const CHAIR = { id: 'chair', kind: 'ranked', title: 'Chair', method: 'irv', candidates: candidates('a', 'b') };
const begun = (definition) => new PlayedLink({ weights: ['1'], definition }).ceremony().confirmWords();

function counting() {
  const played = begun({ contests: [QUESTION], minimumListSize: 2 });
  const cards = played.issue([1, 1, 7].map((weight) => ({ weight })));
  played.open();
  for (const card of cards) played.vote(card, {});
  played.close().endCards().signBox();
  const offer = (author, type, body = { list: 0 }) => played.offer(played.sign(author, type, body))?.refused;
  return { played, offer, list: shuffleOf(played.state).lists[0] };
}

test('a quorum that consents cannot decrypt until the registrar has signed that, and no other decision', () => {
  const { played, offer } = counting();
  const decryption = { list: 0, shuffle: played.state.closed.index, shares: '0'.repeat(64), proof: '' };
  expect(offer('guardian-1', 'list-consent')).toBeUndefined();
  expect(offer('registrar', 'list-consent')).toBe('out-of-turn');
  expect(offer('guardian-2', 'list-consent')).toBeUndefined();
  expect(offer('guardian-1', 'decryption', decryption)).toBe('out-of-turn');
  expect(offer('registrar', 'withheld-confirmation')).toBe('out-of-turn');
  expect([offer('registrar', 'list-consent'), offer('registrar', 'list-consent')]).toEqual([undefined, 'out-of-turn']);
  expect(offer('guardian-1', 'decryption', decryption)).toBeUndefined();
});

test.each([[['guardian-1', 'guardian-2', 'registrar']], [['registrar', 'guardian-1', 'guardian-2']]])(
  'withholding is final only after all of %j',
  async (parties) => {
    const { played, offer, list } = counting();
    played.post('server', 'withheld', { list: 0 });
    expect(offer('registrar', 'list-consent')).toBe('out-of-turn');
    const result = played.resultBody(await played.result());
    for (const party of parties) {
      expect([isWithheldForGood(played.state, list), offer('server', 'result', result)]).toEqual([
        false,
        'out-of-turn',
      ]);
      expect(offer(party, 'withheld-confirmation')).toBeUndefined();
    }
    expect(offer('server', 'result', result)).toBeUndefined();
  },
);

test('the board takes no more copies than one small list can hold', () => {
  const most = (definition) => maxTotalWeight(manifestFor({ weights: ['1'], definition }));
  expect(most({ casting: 'link', contests: [QUESTION] })).toBe(10 ** 10);
  expect(most({ suite: 'modp-3072', contests: [QUESTION] })).toBe(868_055);

  const played = begun({ contests: [CHAIR] });
  played.state.totalWeight = 1_000_000 - 7;
  const offer = (weight) => played.offer(played.sign('registrar', 'cards', played.drawBatch([{ weight }]).body));
  expect([offer(8)?.refused, offer(7)]).toEqual(['too-large', undefined]);
});
