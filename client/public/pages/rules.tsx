/** What a manifest lets officials do. */
import type { ReactNode } from 'react';
import { forCasting } from '@tabella/shared/format/schemes';
import { remarksOnSafeguards } from '@tabella/shared/verify/manifest-remarks';
import { Notice } from '../../ui/index.ts';
import { useElection } from '../election-frame.tsx';
import { Fact } from '../parts.tsx';
import { RemarkList } from '../remarks.tsx';
import { useWording } from '../wording.ts';

const CHOICES = [
  ['rule.officials', 'rule.twoOfficials', 'remark.one-official'],
  ['rule.delivery', 'rule.printed', 'remark.emailed-codes'],
  ['rule.paper', 'rule.noPaper', 'rule.markedPaper'],
  ['rule.struckOff', 'rule.kept', 'rule.dropped'],
] as const;

export function PossibleRules(): ReactNode {
  const { t } = useWording();
  return (
    <dl className="summary">
      {CHOICES.map(([name, one, other]) => (
        <Fact key={name} name={t(name)}>
          <p>
            {t('about.either')} {t(one)}
          </p>
          <p>
            {t('about.or')} {t(other)}
          </p>
        </Fact>
      ))}
    </dl>
  );
}

export function Rules(): ReactNode {
  const { t } = useWording();
  const { manifest, status } = useElection();
  const { version, twoOfficials, delivery = 'print', voteAgain, paper, proxies, keepStruckOff } = manifest;
  const weaknesses = remarksOnSafeguards(manifest);
  const emailed = forCasting(status.manifest, {
    'return-codes': 'remark.emailed-codes',
    'cast-or-audit': 'remark.emailed-cards',
    link: 'remark.emailed-cards',
  });
  const deliveries = { print: 'rule.printed', email: emailed, 'sign-on': 'rule.signOn' } as const;
  return (
    <>
      {weaknesses.length > 0 && (
        <Notice tone="warning" title={t('rules.weak')}>
          <RemarkList remarks={weaknesses} result={null} />
        </Notice>
      )}
      {version > 1 && (
        <>
          <h2>{t('rules')}</h2>
          <dl className="summary">
            <Fact name={t('rule.officials')}>{t(twoOfficials ? 'rule.twoOfficials' : 'remark.one-official')}</Fact>
            <Fact name={t('rule.delivery')}>{t(deliveries[delivery])}</Fact>
            {voteAgain !== undefined && (
              <Fact name={t('rule.again')}>{t(voteAgain ? 'rule.mayVoteAgain' : 'rule.voteOnce')}</Fact>
            )}
            {proxies && <Fact name={t('rule.proxies')}>{t('rule.proxyCap', { cap: proxies.cap })}</Fact>}
            <Fact name={t('rule.paper')}>
              {t(paper ? 'rule.markedPaper' : 'rule.noPaper')}{' '}
              {paper && paper.withoutCard > 0 && t('rule.paperCap', { voters: paper.withoutCard })}
            </Fact>
            <Fact name={t('rule.struckOff')}>{t(keepStruckOff ? 'rule.kept' : 'rule.dropped')}</Fact>
          </dl>
        </>
      )}
    </>
  );
}
