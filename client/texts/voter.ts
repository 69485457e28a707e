/** The voter's words. */
import { createContext, useContext } from 'react';
import type { ByCasting, Casting } from '@tabella/shared/format/schemes';
import { VOTER_AUDIT_TEXTS, VOTER_TEXTS } from '@tabella/shared/locales/screens';
import { translations, type KeyOf, type Translate } from '../ui/index.ts';

export type Key = KeyOf<typeof VOTER_TEXTS.en>;

const useCommonT = translations(VOTER_TEXTS);
/** For casting or auditing. */
export const useAuditT = translations(VOTER_AUDIT_TEXTS);

export const ElectionCasting = createContext<Casting>('return-codes');

function keysOf(tree: object | string, path: string): string[] {
  return typeof tree === 'string'
    ? [path]
    : Object.entries(tree).flatMap(([key, inner]) => keysOf(inner, `${path}.${key}`));
}

const REWORDED = new Set(keysOf(VOTER_AUDIT_TEXTS.en.instead, 'instead'));
const isReworded = (key: string): key is KeyOf<typeof VOTER_AUDIT_TEXTS.en> => REWORDED.has(key);

/** Where the election has no return codes, a message that speaks of them gives way to another. */
export function useT(): Translate<typeof VOTER_TEXTS.en> {
  const [common, auditT] = [useCommonT(), useAuditT()];
  const wordings: ByCasting<Translate<typeof VOTER_TEXTS.en>> = {
    'return-codes': common,
    'cast-or-audit'(key, values) {
      const other = `instead.${key}`;
      return isReworded(other) ? auditT(other, values) : common(key, values);
    },
  };
  return wordings[useContext(ElectionCasting)];
}
