import { createContext, useContext, useSyncExternalStore } from 'react';
import { baseOf, LANGUAGES, type KnownLanguage } from '@tabella/shared/locales/languages';
import { Language } from '@tabella/shared/text';

const STORAGE_KEY = 'tabella.language';
const RIGHT_TO_LEFT_SCRIPTS = ['Adlm', 'Arab', 'Hebr', 'Mand', 'Nkoo', 'Rohg', 'Samr', 'Syrc', 'Thaa', 'Yezi'];

/** The first of `offered` that suits a wish, taking the wishes in order. "de-CH" and "de" suit each other. */
export function bestLanguage<Tag extends string>(wishes: readonly string[], offered: readonly Tag[]): Tag | undefined {
  return wishes
    .map((wish) => offered.find((tag) => tag === wish) ?? offered.find((tag) => baseOf(tag) === baseOf(wish)))
    .find((tag) => tag !== undefined);
}

export function directionOf(tag: string): 'ltr' | 'rtl' {
  try {
    return RIGHT_TO_LEFT_SCRIPTS.includes(new Intl.Locale(tag).maximize().script ?? '') ? 'rtl' : 'ltr';
  } catch {
    return 'ltr';
  }
}

/** A language's name in that language. */
export function ownNameOf(tag: string): string {
  try {
    const name = new Intl.DisplayNames([tag], { type: 'language' }).of(tag) ?? tag;
    return name.charAt(0).toLocaleUpperCase(tag) + name.slice(1);
  } catch {
    return tag;
  }
}

export interface Languages {
  /** What the reader would like, best first. An election may have texts in a language that the screens lack. */
  wishes: readonly string[];
  screen: KnownLanguage;
}

export function languagesFor(chosen: string | null): Languages {
  const wishes = [...(chosen !== null && Language.safeParse(chosen).success ? [chosen] : []), ...navigator.languages];
  return { wishes, screen: bestLanguage(wishes, LANGUAGES) ?? 'en' };
}

function remembered(): string | null {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

let current: Languages | undefined;
const listeners = new Set<() => void>();

export function currentLanguages(): Languages {
  current ??= languagesFor(remembered());
  return current;
}

/** For an app whose screens are in English only. Call it before mounting. */
export function keepScreensInEnglish(): void {
  current = { ...currentLanguages(), screen: 'en' };
}

export function chooseLanguage(tag: string): void {
  current = languagesFor(tag);
  try {
    localStorage.setItem(STORAGE_KEY, tag);
  } catch {
    // Without storage the choice lasts until the page is left.
  }
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Shows a part of a page, such as a preview, as a reader of other languages would see it. */
export const ShownIn = createContext<Languages | undefined>(undefined);

export function useLanguages(): Languages {
  const own = useSyncExternalStore(subscribe, currentLanguages, currentLanguages);
  return useContext(ShownIn) ?? own;
}
