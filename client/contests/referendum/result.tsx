import type { ReactNode } from 'react';
import type { QuestionVotes, Referendum, ReferendumResult } from '@tabella/shared/contests/referendum/schema';
import { useWordingBy } from '../../texts/counts.ts';
import { LineKey, Table } from '../common/charts.tsx';
import { useContest } from '../common/contest-context.tsx';
import type { FiguresProps, KindResultView } from '../common/result-view.ts';

interface AnswersProps {
  readonly contest: Referendum;
  readonly votes: QuestionVotes;
  readonly decides: boolean;
  readonly by: 'weight' | 'heads';
  readonly caption: string;
}

function Answers({ contest, votes, decides, by, caption }: AnswersProps): ReactNode {
  const { t, number, percent } = useWordingBy(by === 'weight');
  const { weight } = useContest();
  const amount = by === 'weight' ? weight : number;
  const { valid } = votes.turnout;
  return (
    <>
      <Table
        caption={caption}
        columns={[t('answer'), t('votes'), t('share')]}
        scale={decides ? Math.max(valid, votes.yesNeeded) : valid}
        line={decides ? votes.yesNeeded : undefined}
        rows={(['yes', 'no'] as const).map((answer) => ({
          key: answer,
          label: t(answer),
          cells: [amount(votes[answer]), percent(votes[answer], valid)],
          segments: [{ value: votes[answer], tone: answer === 'yes' ? 'won' : 'against' }],
        }))}
      />
      {decides && (
        <LineKey>
          {t('yesNeeded', { needed: amount(votes.yesNeeded) })}{' '}
          {t(`majority.${contest.majority}`, {
            threshold: contest.threshold ?? '',
            base: `${t(`base.${contest.denominator ?? 'valid'}`)} (${amount(votes.denominator)})`,
          })}
        </LineKey>
      )}
    </>
  );
}

function ReferendumFigures({ contest, result, decides }: FiguresProps<Referendum, ReferendumResult>): ReactNode {
  const { t, isByWeight } = useContest();
  const { byHeads, participation, unmet = [] } = result;
  const by = isByWeight ? 'weight' : 'heads';
  return (
    <>
      {decides && unmet.length > 0 && <p>{unmet.map((each) => t(`unmet.${each}`)).join(' ')}</p>}
      <Answers {...{ contest, decides, by }} votes={result} caption={t(participation ? `votes.${by}` : 'votes')} />
      {byHeads && <Answers {...{ contest, decides }} votes={byHeads} by="heads" caption={t('votes.heads')} />}
    </>
  );
}

export const referendumResultView: KindResultView<Referendum, ReferendumResult> = {
  Figures: ReferendumFigures,
  quorum: ({ ballotsNeeded, weightNeeded = 0 }) => ({ heads: ballotsNeeded, weight: weightNeeded }),
};
