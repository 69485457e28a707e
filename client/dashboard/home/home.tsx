import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { DRAFT_ROUTES, type DraftSummary } from '@tabella/shared/api/drafts';
import { OFFICE_ROUTES, type ListedElection } from '@tabella/shared/api/office';
import { compareText } from '@tabella/shared/lists';
import { matcher } from '../../contests/common/search.ts';
import { Field } from '../../ui/index.ts';
import { call, useMay } from '../api.ts';
import { BackupReminder } from '../backups/reminder.tsx';
import { LongList } from '../parts/facts.tsx';
import { Failure, Pending, Shell, Stale } from '../parts/shell.tsx';
import { number } from '../parts/words.ts';
import { NEW_ELECTION } from '../paths.ts';
import { AllRequests } from '../team/second-official.tsx';
import { DraftRow, ElectionRow } from './rows.tsx';
import { Trust } from './trust.tsx';

const MIN_TO_SEARCH = 7;

type Shelf = 'Under way' | 'Ended' | 'Rehearsals' | 'Archive';

function shelfOf({ archived, rehearsal, phase }: ListedElection): Shelf {
  if (rehearsal) return 'Rehearsals';
  if (archived) return 'Archive';
  return phase === 'finished' || phase === 'stopped' ? 'Ended' : 'Under way';
}

function Section({
  title,
  count,
  folded,
  children,
}: {
  title: string;
  count: number;
  folded?: boolean;
  children: ReactNode;
}): ReactNode {
  if (count === 0) return null;
  const heading = (
    <h2>
      {title} <span className="muted">({number(count)})</span>
    </h2>
  );
  return folded ? (
    <details className="shelf">
      <summary>{heading}</summary>
      {children}
    </details>
  ) : (
    <div className="shelf">
      {heading}
      {children}
    </div>
  );
}

function Shelves({ elections, drafts }: { elections: ListedElection[]; drafts: DraftSummary[] }): ReactNode {
  const [search, setSearch] = useState('');
  const matches = matcher(search);
  const found = elections.filter(({ id, title }) => matches([id, ...Object.values(title)].join(' ')));
  const foundDrafts = drafts.filter(({ title }) => matches(title));
  const shelf = (title: Shelf, folded = false): ReactNode => {
    const own = found.filter((election) => shelfOf(election) === title);
    if (title === 'Under way') own.sort((left, right) => compareText(left.closesAt, right.closesAt));
    return (
      <Section title={title} count={own.length} folded={folded && search === ''}>
        <LongList items={own} className="election-list">
          {(election) => <ElectionRow key={election.id} election={election} />}
        </LongList>
      </Section>
    );
  };
  return (
    <div>
      {elections.length + drafts.length >= MIN_TO_SEARCH && (
        <Field
          type="search"
          label="Find an election"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      <p role="status">{search !== '' && `${number(found.length + foundDrafts.length)} found.`}</p>
      {shelf('Under way')}
      <Section title="Drafts" count={foundDrafts.length}>
        <LongList items={foundDrafts} className="election-list">
          {(draft) => <DraftRow key={draft.id} draft={draft} />}
        </LongList>
      </Section>
      {shelf('Ended')}
      {shelf('Rehearsals', true)}
      {shelf('Archive', true)}
    </div>
  );
}

export function Home(): ReactNode {
  const [mayEdit, administers] = [useMay('official'), useMay('administrator')];
  // Neither list is kept for the next visit: its rows would move just as the official reaches for one.
  const query = useQuery({
    queryKey: ['elections'],
    queryFn: () => call(OFFICE_ROUTES.elections, {}),
    refetchInterval: 3000,
    gcTime: 0,
  });
  const ofDrafts = useQuery({
    queryKey: ['drafts'],
    queryFn: () => call(DRAFT_ROUTES.list, {}),
    refetchInterval: 10_000,
    gcTime: 0,
    enabled: mayEdit,
  });
  if (!query.data || ofDrafts.isLoading) return <Pending query={query} />;
  const { elections } = query.data;
  const drafts = ofDrafts.data?.drafts ?? [];
  return (
    <Shell title="Elections">
      <div className="title-row">
        <h1>Elections</h1>
        {mayEdit && (
          <Link className="button" to={NEW_ELECTION}>
            New election
          </Link>
        )}
      </div>
      <Stale query={query} />
      <AllRequests />
      {administers && <BackupReminder atStake={elections.some(({ sample }) => !sample)} />}
      <Failure title="The drafts could not be loaded" error={query.error ? null : ofDrafts.error} />
      <div className="columns">
        {elections.length + drafts.length > 0 ? (
          <Shelves {...{ elections, drafts }} />
        ) : (
          <div className="empty">
            <h2>No elections yet</h2>
            <p>An election needs a ballot and a list of voters. You can rehearse it before anything is sent.</p>
          </div>
        )}
        <Trust />
      </div>
    </Shell>
  );
}
