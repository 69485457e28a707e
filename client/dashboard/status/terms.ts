/** An election's rules on cards, paper and the electorate, each as a sentence for the checklist and the election's page. */
import type { Terms } from '@tabella/shared/election/definition';
import { counted } from '../parts/words.ts';

export const describeDelivery = (delivery: 'print' | 'email'): string =>
  delivery === 'print' ? 'Cards are printed, and none can be emailed.' : 'Cards may be emailed or printed.';

export function describePaper(paper: Terms['paper']): string {
  if (!paper) return 'No votes are taken on paper.';
  const others =
    paper.withoutCard > 0 ? `, and from up to ${counted(paper.withoutCard, 'voter')} who never had a card` : '';
  return `Votes on paper are taken from voters who are marked for that${others}.`;
}

export const describeStruckOff = (keep: boolean): string =>
  `Voters who are struck off after opening ${keep ? 'still' : 'no longer'} count as eligible.`;
