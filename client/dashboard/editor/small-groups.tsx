import type { ReactNode } from 'react';
import { enoughVoters, smallCrowds } from '@tabella/shared/drafts/small-groups';
import { placesIn } from '@tabella/shared/drafts/to-definition';
import { definitionShape } from '@tabella/shared/election/definition';
import { at } from '@tabella/shared/lists';
import { Notice } from '../../ui/index.ts';
import { LongList } from '../parts/facts.tsx';
import { counted, listed } from '../parts/words.ts';
import { titleOf } from './contests.tsx';
import { useEditing } from './editing.ts';

export function SmallGroups(): ReactNode {
  const { draft, roll } = useEditing();
  const { languages, settings } = draft;
  const minimumListSize = definitionShape.minimumListSize.safeParse(settings.minimumListSize).data ?? 1;
  const reportByUnit = settings.reportByUnit === true;
  const suite = definitionShape.suite.safeParse(settings.suite).data ?? 'ristretto255';
  const crowds = smallCrowds({ ...placesIn(draft), suite, reportByUnit, minimumListSize }, roll?.groups ?? []);
  if (crowds.length === 0) return null;
  return (
    <Notice tone="warning" title="Too few voters to hide a vote well">
      <LongList items={crowds}>
        {({ contests, unit, voters }) => {
          const titles = draft.contests
            .filter(({ id }) => contests.includes(id))
            .map((contest) => `“${titleOf(contest, languages, contest.id)}”`);
          const unitName = draft.units.find(({ id }) => id === unit)?.name[at(languages, 0)] || unit;
          return (
            <>
              <strong>{counted(voters, 'voter')}</strong> in{' '}
              <bdi>{titles.length === draft.contests.length ? 'every contest' : listed(titles)}</bdi>
              {unitName && <bdi> ({unitName})</bdi>}
            </>
          );
        }}
      </LongList>
      <p>
        A vote hides only among those that are counted with it. Below {enoughVoters(minimumListSize)} voters, a low
        turnout or a one-sided result can show how someone voted.
        {reportByUnit && ' Join small units, or do without a result for each.'}
      </p>
    </Notice>
  );
}
