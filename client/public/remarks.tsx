/** The verifier's remarks, in the reader's language. */
import type { ReactNode } from 'react';
import type { Result } from '@tabella/shared/election/result';
import { remarkOnRuling, type Remark } from '@tabella/shared/verify/remarks';
import { wordRemark, type Reader } from '@tabella/shared/verify/word-remark';
import { Notice, useDates, useElectionText, useLocale } from '../ui/index.ts';
import { useElection } from './election-frame.tsx';
import { useWording } from './wording.ts';

export function RemarkList({ remarks, result }: { remarks: readonly Remark[]; result: Result | null }): ReactNode {
  const { manifest } = useElection();
  const percents = new Intl.NumberFormat(useLocale(), { style: 'percent', maximumSignificantDigits: 2 });
  const say = useElectionText();
  const reader: Reader = {
    locale: useLocale(),
    t: useWording().t,
    // Isolated, so that a name written from right to left leaves the sentence around it in order.
    say: (text) => `\u2068${say(text)}\u2069`,
    time: useDates(manifest.timeZone),
    percent: (share) => percents.format(share),
  };
  return (
    <ul>
      {remarks.map((remark, index) => (
        <li key={index}>{wordRemark(remark, { manifest, result }, reader)}</li>
      ))}
    </ul>
  );
}

export function DecisiveRulings(): ReactNode {
  const { t } = useWording();
  const { decisiveRulings, result } = useElection().status;
  const remarks = decisiveRulings.map(remarkOnRuling);
  if (remarks.length === 0) return null;
  return (
    <Notice tone={remarks.some(({ level }) => level === 'warning') ? 'warning' : 'info'} title={t('decisive')}>
      <RemarkList remarks={remarks} result={result} />
    </Notice>
  );
}
