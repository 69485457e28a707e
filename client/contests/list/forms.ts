import type { RuleName } from '@tabella/shared/contests/common/drafting';
import type { List } from '@tabella/shared/contests/list/schema';
import { OFFICE, SEATS_FIELD, type KindForms } from '../common/forms.ts';

export const listForms: KindForms<List, RuleName<List>> = {
  name: 'Party lists',
  note: 'Seats are shared among lists in proportion.',
  ...OFFICE,
  rules: {
    seats: SEATS_FIELD,
    method: {
      label: 'How seats are shared',
      options: [
        ['dhondt', 'D’Hondt'],
        ['hagenbach-bischoff', 'Hagenbach-Bischoff'],
        ['sainte-lague', 'Sainte-Laguë'],
        ['largest-remainder', 'Largest remainder'],
      ],
    },
    threshold: { label: 'Share that a list needs for a seat', hint: 'Optional. Such as 5%.' },
    panachage: {
      label: 'Candidates of other lists',
      options: [
        ['true', 'May be chosen too'],
        ['false', 'May not be chosen'],
      ],
    },
    cumulation: { label: 'Most votes for one candidate' },
    candidateTies: {
      label: 'Equal votes within a list',
      options: [
        ['lot', 'A lot decides'],
        ['list-order', 'The list’s order decides'],
      ],
    },
  },
  paperColumns: { labels: () => ['Ballots that name it', 'Their unused lines'] },
};
