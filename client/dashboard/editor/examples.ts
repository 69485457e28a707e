import association from '../../../examples/association.json?url';
import everyContest from '../../../examples/every-contest.json?url';
import neuchatel from '../../../examples/neuchatel.json?url';
import referendum from '../../../examples/referendum.json?url';
import roll from '../../../examples/roll.csv?url';

export interface Example {
  readonly title: string;
  readonly name: string;
  readonly content: string;
}

export const EXAMPLE_DEFINITIONS: readonly Example[] = [
  { title: 'A referendum', name: 'referendum.json', content: referendum },
  { title: 'A club’s vote', name: 'association.json', content: association },
  { title: 'Every kind of contest', name: 'every-contest.json', content: everyContest },
  { title: 'Open party lists', name: 'neuchatel.json', content: neuchatel },
];

export const EXAMPLE_ROLLS: readonly Example[] = [{ title: 'Made-up voters', name: 'roll.csv', content: roll }];
