/** What a count does about ballots that are too few to hide a vote. */
import type { ReactNode } from 'react';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { nameOfList } from '@tabella/shared/board/small-lists';
import type { Manifest } from '@tabella/shared/election/manifest';
import { nameOfUnit } from '@tabella/shared/exports/names';
import { listsIn } from '@tabella/shared/protocol/progress';
import { Disclosure } from '../contests/common/disclosure.tsx';
import { useWordingBy } from '../texts/counts.ts';
import { useElectionLanguage, useElectionText } from '../ui/index.ts';

export function UnitNames({ manifest, units }: { manifest: Manifest; units: readonly string[] }): ReactNode {
  const say = useElectionText();
  return <bdi>{units.map((id) => say(nameOfUnit(manifest, id))).join(' + ')}</bdi>;
}

export function PooledAndWithheld({ status }: { status: ElectionStatus }): ReactNode {
  const [{ manifest }, lists] = [status, listsIn(status)];
  const { t } = useWordingBy(manifest.weights !== undefined);
  const language = useElectionLanguage();
  const withheld = lists.filter(({ decision }) => decision === 'withheld');
  const pooled = lists.filter(({ pool, decision }) => pool && decision !== 'withheld');
  const items = (shown: typeof withheld): ReactNode => (
    <ul>
      {shown.map((list, index) => (
        <li key={index}>
          <bdi>{nameOfList(manifest, list, language)}</bdi> ·{' '}
          {'pool' in list && list.pool && (
            <>
              <UnitNames manifest={manifest} units={list.pool} /> ·{' '}
            </>
          )}
          {t('ballotCount', { count: list.ballots })}
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {withheld.length > 0 && (
        <>
          <p>{t('count.withheld')}</p>
          {items(withheld)}
        </>
      )}
      {pooled.length > 0 && <Disclosure summary={t('count.pools')}>{items(pooled)}</Disclosure>}
    </>
  );
}
