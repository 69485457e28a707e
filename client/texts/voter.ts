/** The voter's words. */
import { createContext, useContext } from 'react';
import type { ByCasting, Casting } from '@tabella/shared/format/schemes';
import { VOTER_AUDIT_TEXTS, VOTER_LINK_TEXTS, VOTER_TEXTS } from '@tabella/shared/locales/screens';
import { translations, type KeyOf, type Translate } from '../ui/index.ts';

export type Key = KeyOf<typeof VOTER_TEXTS.en>;

const useCommonT = translations(VOTER_TEXTS);
/** For casting or auditing. */
export const useAuditT = translations(VOTER_AUDIT_TEXTS);
/** For voting by link. */
export const useLinkT = translations(VOTER_LINK_TEXTS);

export const ElectionCasting = createContext<Casting>('return-codes');

function keysOf(tree: object | string, path: string): string[] {
  return typeof tree === 'string'
    ? [path]
    : Object.entries(tree).flatMap(([key, inner]) => keysOf(inner, `${path}.${key}`));
}

function rewordedIn<Texts extends { instead: object }>({ instead }: Texts): (key: string) => key is KeyOf<Texts> {
  const keys = new Set(keysOf(instead, 'instead'));
  return (key): key is KeyOf<Texts> => keys.has(key);
}

const [isForAudit, isForLink] = [rewordedIn(VOTER_AUDIT_TEXTS.en), rewordedIn(VOTER_LINK_TEXTS.en)];

/** Both ways of casting that have no finalisation code end with a receipt, and speak of it in the same words. */
const ABOUT_THE_RECEIPT: readonly Key[] = [
  'waiting.finishing',
  'closed.voted',
  'standing.confirming.text',
  'standing.finishing.text',
];

/** A message that speaks of return codes or of a card gives way to another where the election has none. */
export function useT(): Translate<typeof VOTER_TEXTS.en> {
  const [common, auditT, linkT] = [useCommonT(), useAuditT(), useLinkT()];
  const wordings: ByCasting<Translate<typeof VOTER_TEXTS.en>> = {
    'return-codes': common,
    'cast-or-audit'(key, values) {
      const other = `instead.${key}`;
      return isForAudit(other) ? auditT(other, values) : common(key, values);
    },
    link(key, values) {
      const other = `instead.${key}`;
      if (isForLink(other)) return linkT(other, values);
      return ABOUT_THE_RECEIPT.includes(key) ? wordings['cast-or-audit'](key, values) : common(key, values);
    },
  };
  return wordings[useContext(ElectionCasting)];
}
