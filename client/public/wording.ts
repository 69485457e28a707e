import { createContext, useContext, useMemo } from 'react';
import type { ByCasting, Casting } from '@tabella/shared/format/schemes';
import { NEW_CARD_TEXTS, PUBLIC_TEXTS } from '@tabella/shared/locales/screens';
import { useWordingOf, type Wording } from '../texts/results.ts';
import { translations, type KeyOf, type Translate } from '../ui/index.ts';

/** Undefined on pages that belong to no election. */
export const WordedFor = createContext<Casting | undefined>(undefined);

/** A message whose key has this in front stands in for the one without. */
const PREFIXES: ByCasting<string> = { 'return-codes': '', 'cast-or-audit': '', link: 'link.' };

function useReworded<English extends object>(t: Translate<English>, english: English): Translate<English> {
  const casting = useContext(WordedFor);
  const prefix = casting ? PREFIXES[casting] : '';
  return useMemo(
    () => (key, values) => t(prefix + key in english ? ((prefix + key) as KeyOf<English>) : key, values),
    [t, english, prefix],
  );
}

const [usePublicT, useCommonNewCardT] = [translations(PUBLIC_TEXTS), translations(NEW_CARD_TEXTS)];

export function useWording(): Wording<typeof PUBLIC_TEXTS.en> {
  return useWordingOf(useReworded(usePublicT(), PUBLIC_TEXTS.en));
}

export function useNewCardT(): Translate<typeof NEW_CARD_TEXTS.en> {
  return useReworded(useCommonNewCardT(), NEW_CARD_TEXTS.en);
}
