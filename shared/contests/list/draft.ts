import type { Drafting, RuleName } from '../common/drafting.ts';
import type { List } from './schema.ts';

export const listDrafting: Drafting<RuleName<List>> = {
  optionGroups: ['lists'],
  rules: {
    seats: { type: 'number', initial: '' },
    method: { type: 'text', initial: 'dhondt', kindSpecific: true },
    threshold: { type: 'text', initial: '', optional: true, kindSpecific: true },
    panachage: { type: 'boolean', initial: 'true' },
    cumulation: { type: 'number', initial: '1' },
    candidateTies: { type: 'text', initial: 'lot' },
  },
};
