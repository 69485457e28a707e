import type { Choice, Contest } from '@tabella/shared/contests/contest';

/** By contest id. A contest that the voter has not touched has no entry, and counts as blank. */
export type Choices = Readonly<Record<string, Choice>>;

export function choiceIn(choices: Choices, { id }: Contest): Choice | undefined {
  return Object.hasOwn(choices, id) ? choices[id] : undefined;
}
