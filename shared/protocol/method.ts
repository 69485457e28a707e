import { tallyOf } from '../format/schemes.ts';
import type { SuiteName } from '../format/suites.ts';

export type Method = 'return-codes' | 'trip-wires';
export type ByMethod<Part> = Readonly<Record<Method, Part>>;
export const methodOf = (terms: { readonly suite: SuiteName }): Method =>
  tallyOf(terms) === 'shuffle' ? 'return-codes' : 'trip-wires';
