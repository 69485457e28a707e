import { completeDefinition } from '../../../../election/definition-file.ts';
import { accepted } from '../../../../refusal.ts';

const named = (...names: string[]) => names.map((name) => ({ id: name.toLowerCase(), name }));
const candidates = named('Ada', 'Ben', 'Cleo');

/** As a definition file would hold it: one contest of every kind. */
export const EVERY_KIND_FILE = {
  title: 'General meeting',
  contests: [
    { id: 'budget', kind: 'referendum', title: 'Do you approve the budget?' },
    { id: 'council', kind: 'choose', title: 'Council', seats: 2, writeIns: 1, candidates },
    { id: 'trustees', kind: 'approval', title: 'Trustees', seats: 1, candidates },
    {
      id: 'assembly',
      kind: 'list',
      title: 'Assembly',
      seats: 3,
      method: 'dhondt',
      panachage: true,
      cumulation: 2,
      lists: [
        { id: 'hill', name: 'Hill', candidates: named('Dana', 'Emil') },
        { id: 'lake', name: 'Lake', candidates: named('Fay', 'Gus') },
      ],
    },
    { id: 'chair', kind: 'ranked', title: 'Chair', method: 'irv', candidates },
    { id: 'prize', kind: 'score', title: 'Prize', maxScore: 3, candidates },
    { id: 'speaker', kind: 'star', title: 'Speaker', candidates },
    { id: 'host', kind: 'majority-judgment', title: 'Host', grades: named('Good', 'Fair', 'Poor'), candidates },
  ],
};

export const EVERY_KIND = accepted(completeDefinition(EVERY_KIND_FILE));
