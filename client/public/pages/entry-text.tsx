import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { nameOfList } from '@tabella/shared/board/small-lists';
import { forCasting } from '@tabella/shared/format/schemes';
import { listsIn } from '@tabella/shared/protocol/progress';
import { useDates, useElectionLanguage } from '../../ui/index.ts';
import type { ListedEntry } from '../checks/board-reader.ts';
import { useElection } from '../election-frame.tsx';
import { Hash } from '../parts.tsx';
import { useWording } from '../wording.ts';

const REASONS = ['replaced', 'paper', 'struck-off'] as const;

/** One entry of the board, in words. */
export function EntryText({ entry }: { entry: ListedEntry }): ReactNode {
  const { t } = useWording();
  const { status, manifest, nameOf } = useElection();
  const [date, language] = [useDates(manifest.timeZone), useElectionLanguage()];
  const { type, author = '', subject = '', list = 0, tracker, time, backupAt, consent, reasons = [] } = entry;
  const key =
    type === 'consent'
      ? (`consent.${consent ?? 'small-lists'}` as const)
      : (`entry.${type === 'ballot' ? forCasting(manifest, { 'return-codes': 'ballot', 'cast-or-audit': 'cast', link: 'ballot' }) : type}` as const);
  const decided = (type === 'withheld' || type === 'list-consent' || consent === 'small-list') && listsIn(status)[list];
  const revoked = REASONS.flatMap((reason) => {
    const cards = reasons.filter((each) => each === reason).length;
    return cards > 0 ? [t(`revocations.${reason}`, { cards })] : [];
  });
  return (
    <div>
      {t(key, { author: nameOf(author), subject: nameOf(subject), list, backupAt: backupAt ? date(backupAt) : '' })}
      {decided && (
        <span className="caption small">
          {t('entries.list', { name: nameOfList(manifest, decided, language), ballots: decided.ballots })}
        </span>
      )}
      {revoked.length > 0 && <span className="caption small">{revoked.join(' ')}</span>}
      {entry.supersedes && <span className="caption small">{t('entry.supersedes')}</span>}
      {time && <span className="caption small">{date(time)}</span>}
      {tracker && (
        <Link className="small" to={`#tracker=${tracker}`}>
          <Hash value={tracker} />
        </Link>
      )}
    </div>
  );
}
