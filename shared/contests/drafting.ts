import { approvalDrafting, chooseDrafting } from './choose/draft.ts';
import type { Drafting } from './common/drafting.ts';
import type { Kind } from './contest.ts';
import { listDrafting } from './list/draft.ts';
import { majorityJudgmentDrafting } from './majority-judgment/draft.ts';
import { rankedDrafting } from './ranked/draft.ts';
import { referendumDrafting } from './referendum/draft.ts';
import { scoreDrafting, starDrafting } from './score/draft.ts';

/** In the order in which the editor offers them. */
const DRAFTING: Record<Kind, Drafting> = {
  referendum: referendumDrafting,
  choose: chooseDrafting,
  approval: approvalDrafting,
  ranked: rankedDrafting,
  list: listDrafting,
  score: scoreDrafting,
  star: starDrafting,
  'majority-judgment': majorityJudgmentDrafting,
};

export const KINDS = Object.keys(DRAFTING) as Kind[];

export const draftingOf = ({ kind }: { kind: Kind }): Drafting => DRAFTING[kind];
