import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { toHex } from '@tabella/shared/crypto/bytes';
import { isRefusal } from '@tabella/shared/refusal';
import { Button, Notice } from '../../ui/index.ts';
import { checker } from '../checks/checker.ts';
import { witnessesOf } from '../checks/witnesses.ts';
import { useElection } from '../election-frame.tsx';
import { Fact, Hash, Reason, Trouble, Waiting } from '../parts.tsx';
import { useWording } from '../wording.ts';
import { EntryText } from './entry-text.tsx';
import { TrackerSearch } from './tracker-search.tsx';

const ENTRIES_A_PAGE = 15;

function Entries(): ReactNode {
  const { t, number } = useWording();
  const { status, manifest, fingerprint } = useElection();
  // Infinity follows the board as it grows.
  const [end, setEnd] = useState(Infinity);
  const to = Math.min(end, status.entries);
  const from = Math.max(0, to - ENTRIES_A_PAGE);
  const { data, error, refetch } = useQuery({
    queryKey: ['entries', manifest.id, from, to],
    queryFn: () => checker.run((checks) => checks.listEntries({ id: manifest.id, fingerprint }, from, to)),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const turns = [
    { name: 'newest', end: Infinity, possible: to < status.entries },
    { name: 'newer', end: to + ENTRIES_A_PAGE, possible: to < status.entries },
    { name: 'older', end: from, possible: from > 0 },
    { name: 'oldest', end: ENTRIES_A_PAGE, possible: from > 0 },
  ] as const;
  return (
    <div>
      <h2>{t('entries')}</h2>
      <p className="muted small" role="status">
        {t('entries.range', { from, to: to - 1, size: status.entries })}
      </p>
      <div className="pager" role="group" aria-label={t('entries')}>
        {turns.map((turn) => (
          <Button
            key={turn.name}
            variant="secondary"
            className="button-small"
            aria-disabled={!turn.possible}
            onClick={() => turn.possible && setEnd(turn.end)}
          >
            {t(`entries.${turn.name}`)}
          </Button>
        ))}
      </div>
      {error ? <Trouble error={error} retry={refetch} /> : !data && <Waiting />}
      <ul className="plain-list entries">
        {data?.toReversed().map((entry) => (
          <li key={entry.index}>
            <span className="muted number">{number(entry.index)}</span>
            <EntryText entry={entry} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function LatestCheckpoint(): ReactNode {
  const { t, number } = useWording();
  const { status, manifest, nameOf } = useElection();
  const { data, error, refetch } = useQuery({
    queryKey: ['checkpoint', manifest.id, status.entries],
    queryFn: () => checker.run((checks) => checks.latestCheckpoint(manifest)),
    placeholderData: keepPreviousData,
    refetchInterval: 15_000,
  });
  if (error) return <Trouble error={error} retry={refetch} />;
  if (!data) return <Waiting />;
  const { checkpoint, note } = data;
  if (isRefusal(checkpoint)) {
    return (
      <Notice tone="error" title={t('checkpoint.wrong')}>
        <p>
          <Reason>{checkpoint.message}</Reason>
        </p>
      </Notice>
    );
  }
  const { size, root } = checkpoint;
  const { cosigners, needed, few } = witnessesOf(manifest, checkpoint);
  return (
    <>
      <dl className="panel key-facts">
        <Fact name={t('entries')}>{number(size)}</Fact>
        <Fact name={t('checkpoint.root')}>
          <Hash value={toHex(root)} />
        </Fact>
        <Fact name={t('checkpoint.signers')}>
          <ul>
            {[
              'server',
              ...(checkpoint.registrar ? ['registrar'] : []),
              ...checkpoint.cosigners,
              ...checkpoint.auditors,
            ].map((party) => (
              <li key={party}>
                <bdi>{nameOf(party)}</bdi>
              </li>
            ))}
          </ul>
          {cosigners.length < needed && (
            <p className="small muted">{t(few, { found: cosigners.length, quorum: needed })}</p>
          )}
        </Fact>
      </dl>
      <details>
        <summary>{t('checkpoint.note')}</summary>
        <pre className="small">{note}</pre>
      </details>
    </>
  );
}

export function Board(): ReactNode {
  const { t } = useWording();
  return (
    <>
      <TrackerSearch />
      <hr />
      <div className="with-side">
        <Entries />
        <div className="side">
          <h2>{t('checkpoint')}</h2>
          <p className="muted small">{t('checkpoint.hint')}</p>
          <LatestCheckpoint />
        </div>
      </div>
    </>
  );
}
