import { answer, picks } from '@tabella/shared/testing/parties';

/** For the contests of `EVERY_KIND_FILE`. */
export const EVERY_KIND_CHOICES = {
  budget: answer('no'),
  council: { ...picks('ben'), writeIns: ['<b>Zoë</b>'] },
  trustees: { kind: 'approval', candidates: ['ada', 'cleo'] },
  assembly: { kind: 'list', list: 'hill', candidates: ['dana', 'dana', 'gus'] },
  chair: { kind: 'ranked', ranking: ['cleo', 'ada'] },
  prize: { kind: 'score', scores: [0, 3, null] },
  speaker: { kind: 'star', scores: [2, null, 5] },
  host: { kind: 'majority-judgment', grades: ['poor', 'good', 'fair'] },
};
