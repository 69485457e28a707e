import type { RuleName } from '@tabella/shared/contests/common/drafting';
import type { Referendum } from '@tabella/shared/contests/referendum/schema';
import type { KindForms } from '../common/forms.ts';

export const referendumForms: KindForms<Referendum, RuleName<Referendum>> = {
  name: 'Yes or no',
  note: 'A motion or a referendum.',
  titleLabel: 'Question',
  idStem: 'question',
  rules: {
    majority: {
      label: 'Majority',
      options: [
        ['simple', 'Simple: more Yes than No'],
        ['absolute', 'Absolute: more than half'],
        ['qualified', 'Qualified: a share that you set'],
      ],
    },
    denominator: {
      label: 'Measured against',
      options: [
        ['valid', 'Yes and No votes'],
        ['valid-and-blank', 'Yes, No and blank votes'],
        ['cast', 'All ballots cast'],
        ['eligible', 'Everyone who may vote'],
      ],
    },
    threshold: { label: 'Share that must say Yes', hint: 'Such as 2/3 or 75%.' },
    quorum: { label: 'Least turnout', hint: 'Optional. Such as 1/4 or 30% of all voters.' },
  },
  briefRules: ({ majority, threshold, quorum }) => [
    `${majority} majority${threshold ? ` of ${threshold}` : ''}`,
    ...(quorum ? [`turnout of at least ${quorum}`] : []),
  ],
};
