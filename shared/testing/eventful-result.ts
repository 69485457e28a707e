/** One result with all that a page or an export must get right. */
import { decisiveRulings } from '../election/decisive-rulings.ts';
import { listOf, paperAnswers, resultOf } from './counted.ts';
import { answer, candidates, manifestFor, picks, QUESTION } from './parties.ts';

const office = (id, title) => ({ id, title, kind: 'choose', writeIns: 1, candidates: candidates('a', 'b') });

/**
 * The bylaw has 155 of 240, and is rejected. South and East are pooled. The chair is won by a ruling on a write-in, the
 * clerk's is a tie, two ballots for the treasurer stay unopened, and the auditor's single ballot is withheld.
 */
export function eventfulResult() {
  const manifest = manifestFor({
    definition: {
      contests: [
        { ...QUESTION, majority: 'qualified', threshold: '2/3', denominator: 'eligible' },
        office('chair', 'Chair'),
        office('clerk', 'Clerk'),
        office('treasurer', 'Treasurer'),
        office('auditor', 'Auditor'),
      ],
      units: ['North', 'South', 'East'].map((name) => ({ id: name.toLowerCase(), name })),
      reportByUnit: true,
      minimumListSize: 5,
      paper: {},
    },
  });
  const north = (contest, ...votes) => listOf(manifest, contest, votes, { unit: 'north' });
  const lists = [
    north('question', [139, answer('yes')]),
    listOf(manifest, 'question', [[6, answer('yes')]], { pool: ['south', 'east'] }),
    north('chair', [3, picks('a')], [1, picks('b')], [5, { ...picks(), writeIns: ['Ada'] }]),
    north('clerk', [3, picks('a')], [3, picks('b')]),
    north('treasurer', [100, picks('a')]),
  ];
  const electorates = { north: { cards: 180, paper: 30, struckOff: 8 }, south: { cards: 21 }, east: { cards: 1 } };
  const withheld = [
    { contest: 'treasurer', unit: 'south', ballots: 2 },
    { contest: 'auditor', unit: 'east', ballots: 1 },
  ];
  const after = (...rulings) => resultOf(manifest, lists, electorates, { ballots: 145, withheld, rulings });
  const groups = after().contests[1].total.winners;
  const assign = { type: 'assign-write-ins', contest: 'chair', groups, candidate: 'b' };
  const result = after(assign, paperAnswers(10));
  const changes = decisiveRulings({ earlierResults: [after(), after(assign)], result });
  return { manifest, lists, result, after, decisiveRulings: changes };
}
