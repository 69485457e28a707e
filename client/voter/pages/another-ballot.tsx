/** A ballot that the card has sent from another tab or device, or before a reload. Nothing goes on until it is shown. */
import { useCallback, useContext, useEffect, type ReactNode } from 'react';
import type { Marks } from '@tabella/shared/contests/common/marks';
import { fieldsOf, judgeOf, writeInCount, type Contest } from '@tabella/shared/contests/contest';
import { at, range } from '@tabella/shared/lists';
import type { WaitingBallot } from '@tabella/shared/voting/card-session';
import { MarksSummary } from '../../contests/voter-views.tsx';
import { ElectionCasting, useT } from '../../texts/voter.ts';
import { Button, ElectionText, Notice } from '../../ui/index.ts';
import { useAnswer } from '../answer.ts';
import type { Booth } from '../booth.ts';
import { isFailure } from '../failure.ts';
import { Frame } from '../frame.tsx';
import { LostCard } from '../lost-card.tsx';
import { FailurePage, WaitingPage } from './problems.tsx';

function WaitingContest({
  contest,
  marks,
  elsewhere,
}: {
  contest: Contest;
  marks: Marks;
  elsewhere: boolean;
}): ReactNode {
  const t = useT();
  const writtenIn = fieldsOf(contest).some(({ options }, field) =>
    at(marks.fields, field).some((position) => at(options, position).type === 'write-in'),
  );
  // Any text will do to judge the options.
  const verdict = judgeOf(contest)({ ...marks, writeIns: range(writeInCount(contest)).map(String) });
  return (
    <section className="reviewed">
      <header>
        <ElectionText as="h2" text={contest.title} />
      </header>
      <MarksSummary contest={contest} marks={marks} />
      {elsewhere && writtenIn && <p className="hint">{t('another.writeIn')}</p>}
      {verdict === 'invalid' && <p className="field-error">{t('another.invalid')}</p>}
    </section>
  );
}

interface Props {
  booth: Booth;
  contests: readonly Contest[];
  /** The voter has made choices on this page, which are not the ballot's. */
  choseHere: boolean;
  onTakeUp: (tracker: string) => void;
  onVoted: () => void;
}

export function AnotherBallot({ booth, contests, choseHere, onTakeUp, onVoted }: Props): ReactNode {
  const t = useT();
  const withCodes = { 'return-codes': true, 'cast-or-audit': false, link: false }[useContext(ElectionCasting)];
  const [ballot, retry] = useAnswer<WaitingBallot>(useCallback(() => booth.waitingBallot(), [booth]));
  const voted = isFailure(ballot) && ballot.cause === 'already-voted';
  useEffect(() => {
    if (voted) onVoted();
  }, [voted, onVoted]);
  if (ballot === undefined || voted) return <WaitingPage what="checking" />;
  if (isFailure(ballot)) return <FailurePage failure={ballot} during="sending" onRetry={retry} />;

  const title = t(choseHere ? 'another.title' : 'another.earlierTitle');
  return (
    // An onion that was sent may have arrived, and is then cast.
    <Frame title={title} view="another-ballot" stage="review" uncast={withCodes}>
      <h1>{title}</h1>
      {choseHere && <Notice tone="warning" title={t('another.notSent')} />}
      <p className="lead">
        {t(ballot.elsewhere ? 'another.elsewhere' : 'another.here')} {t('another.only')}
      </p>
      {contests.map((contest, index) => (
        <WaitingContest
          key={contest.id}
          contest={contest}
          marks={at(ballot.marks, index)}
          elsewhere={ballot.elsewhere}
        />
      ))}
      <div className="actions">
        <Button onClick={() => onTakeUp(ballot.tracker)}>{t('another.takeUp')}</Button>
      </div>
      <h2>{t('another.unwantedTitle')}</h2>
      <p>{t('another.unwanted')}</p>
      <LostCard />
    </Frame>
  );
}
