/** The voter's words. The translations are model-made. */
import { createContext, useContext } from 'react';
import type { Method } from '@tabella/shared/election/suite';
import { translations, type KeyOf, type Translate } from '../../ui/index.ts';
import * as audit from './audit/index.ts';
import { de } from './de.ts';
import { en } from './en.ts';
import { es } from './es.ts';
import { fr } from './fr.ts';
import { it } from './it.ts';

export type Key = KeyOf<typeof en>;

const useCommonT = translations({ en, de, fr, it, es });
/** For casting or auditing. */
export const useAuditT = translations({ ...audit });

export const ElectionMethod = createContext<Method>('return-codes');

function keysOf(tree: object | string, path: string): string[] {
  return typeof tree === 'string'
    ? [path]
    : Object.entries(tree).flatMap(([key, inner]) => keysOf(inner, `${path}.${key}`));
}

const REWORDED = new Set(keysOf(audit.en.instead, 'instead'));
const isReworded = (key: string): key is KeyOf<typeof audit.en> => REWORDED.has(key);

/** Where the election has no return codes, a message that speaks of them gives way to another. */
export function useT(): Translate<typeof en> {
  const [common, auditT, method] = [useCommonT(), useAuditT(), useContext(ElectionMethod)];
  if (method === 'return-codes') return common;
  return (key, values) => {
    const other = `instead.${key}`;
    return isReworded(other) ? auditT(other, values) : common(key, values);
  };
}
