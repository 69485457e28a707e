import { at } from '../../lists.ts';
import type { Exporting } from '../common/exporting.ts';
import { figures } from '../common/figures.ts';
import type { Referendum, ReferendumResult } from './schema.ts';

const DENOMINATORS = {
  valid: 'the valid votes',
  'valid-and-blank': 'the valid and blank votes',
  cast: 'all votes cast',
  eligible: 'all who are eligible',
};

export const referendumExporting: Exporting<Referendum, ReferendumResult> = {
  describeRules: ({ majority, threshold, quorum }) =>
    `Referendum, by ${majority} majority${threshold ? ` of ${threshold}` : ''}.${quorum ? ` Least turnout: ${quorum}.` : ''}`,
  ruleDetails: ({ denominator }) => (denominator ? [`The majority is of ${DENOMINATORS[denominator]}.`] : []),
  summaryRows: (_contest, { yes, no }) => [
    [yes, 'Yes'],
    [no, 'No'],
  ],
  summaryNotes: ({ yesNeeded }) => [`Yes votes needed: ${yesNeeded}.`],
  figures: (_contest, { yes, no, denominator, yesNeeded, ballotsNeeded, outcome }) =>
    figures({ yes, no, denominator, 'yes-needed': yesNeeded, 'ballots-needed': ballotsNeeded, outcome }),
  nist: ({ majority }) => ({
    variation: { VoteVariation: majority === 'qualified' ? 'super-majority' : 'majority' },
    votesAllowed: null,
  }),
  blt: {
    isRanked: false,
    rankings: (_contest, valid) => ({ rankings: valid.map(({ fields }) => [[...at(fields, 0)]]) }),
  },
};
