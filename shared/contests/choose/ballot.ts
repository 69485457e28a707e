import { at, compareText, firstRepeated, range } from '../../lists.ts';
import { isRefusal, refuse } from '../../refusal.ts';
import type { BallotRules } from '../common/ballot-rules.ts';
import { blanks, named, type Marks, type Option } from '../common/marks.ts';
import { draw, positionsOf } from '../common/picks.ts';
import { checkWriteIn, tidyWriteIn, writeInKey } from '../common/write-ins.ts';
import { maxChoices, type Approval, type Choose, type ChooseChoice } from './schema.ts';

/** A text counts only if its option is chosen, and one that cannot be read takes nothing else with it. */
export function picksOf({ candidates, writeIns }: Choose | Approval, marks: Marks): { ids: string[]; texts: string[] } {
  const positions = at(marks.fields, 0);
  return {
    ids: positions.flatMap((position) => candidates[position]?.id ?? []),
    texts: range(writeIns)
      .filter((index) => positions.includes(candidates.length + index))
      .map((index) => tidyWriteIn(marks.writeIns[index] ?? ''))
      .filter((text) => text !== ''),
  };
}

const SIMULATED_WRITE_INS = ['Someone Else', 'someone else', 'Another Name', 'A Third Name'];

export const chooseBallot: BallotRules<Choose | Approval, ChooseChoice> = {
  slate: ({ seats, candidates, writeIns }) => ({ seats, candidates, writeIns }),
  fields: (contest) => [
    {
      slots: maxChoices(contest),
      options: [
        ...contest.candidates.map(named),
        ...range(contest.writeIns, 1).map((number): Option => ({ type: 'write-in', number })),
        ...blanks(maxChoices(contest)),
      ],
    },
  ],
  marks(contest, choice) {
    const { candidates, writeIns } = contest;
    const chosen = positionsOf(candidates, choice.candidates);
    if (isRefusal(chosen)) return chosen;
    const texts: string[] = [];
    for (const text of (choice.writeIns ?? []).map(checkWriteIn)) {
      if (isRefusal(text)) return text;
      texts.push(text);
    }
    if (texts.length > writeIns) return refuse('invalid-ballot', `At most ${writeIns} can be written in.`);
    if (firstRepeated(texts.map(writeInKey))) return refuse('invalid-ballot', 'A name is written in twice.');
    const unused = maxChoices(contest) - chosen.length - texts.length;
    if (unused < 0) return refuse('invalid-ballot', `At most ${maxChoices(contest)} can be chosen.`);
    chosen.sort((left, right) => left - right);
    texts.sort(compareText);
    return {
      fields: [[...chosen, ...range(texts.length, candidates.length), ...range(unused, candidates.length + writeIns)]],
      writeIns: range(writeIns).map((index) => texts[index] ?? ''),
    };
  },
  blankChoice: ({ kind }) => ({ kind, candidates: [] }),
  randomChoice(contest, below) {
    const count = below(maxChoices(contest) + 1);
    const writeIns = draw(SIMULATED_WRITE_INS, count > 0 && contest.writeIns > 0 && below(4) === 0 ? 1 : 0, below);
    const candidates = draw(contest.candidates, count - writeIns.length, below).map(({ id }) => id);
    return { kind: contest.kind, candidates, writeIns };
  },
  validator: (contest) => (marks) => {
    const { ids, texts } = picksOf(contest, marks);
    return ids.length + texts.length > 0;
  },
};
