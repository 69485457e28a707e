/** The words that the card prints too, in the language of the election's texts. */
import { useContext, type ReactNode } from 'react';
import type { Heading } from '@tabella/shared/contests/common/marks';
import { headingText, labelText, type OptionLabel } from '@tabella/shared/contests/labels';
import { baseOf, isKnownLanguage } from '@tabella/shared/locales/languages';
import { directionOf, ElectionLanguages, useElectionLanguage } from '../../ui/index.ts';

function Words({
  named,
  say,
}: {
  named: boolean;
  say: (language: string, languages: readonly string[]) => string;
}): ReactNode {
  const language = useElectionLanguage();
  const languages = useContext(ElectionLanguages);
  // The fixed words, such as "Blank", exist in fewer languages than an election's own texts may.
  const spoken = named ? language : ([language, ...languages].find((tag) => isKnownLanguage(baseOf(tag))) ?? 'en');
  return (
    <span lang={spoken} dir={directionOf(spoken)}>
      {say(language, languages)}
    </span>
  );
}

export function OptionLabel({ label }: { label: OptionLabel }): ReactNode {
  return <Words named={'name' in label} say={(...languages) => labelText(label, ...languages)} />;
}

export function FieldHeading({ heading }: { heading: Heading }): ReactNode {
  return <Words named={'name' in heading} say={(...languages) => headingText(heading, ...languages)} />;
}

export const BLANK: OptionLabel = { type: 'blank', number: null };

/** For a block of the election's own texts, so that its controls sit on the side where reading begins. */
export function useElectionDirection(): 'ltr' | 'rtl' {
  return directionOf(useElectionLanguage());
}
