import { MAX_WRITE_IN_BYTES, tidyWriteIn, writeInKey } from '@tabella/shared/contests/common/write-ins';
import type { Choice, Contest } from '@tabella/shared/contests/contest';
import { utf8 } from '@tabella/shared/crypto/bytes';

/** By contest id. A contest that the voter has not touched has no entry, and counts as blank. */
export type Choices = Readonly<Record<string, Choice>>;

export function choiceIn(choices: Choices, { id }: Contest): Choice | undefined {
  return Object.hasOwn(choices, id) ? choices[id] : undefined;
}

export type WriteInFault = 'empty' | 'long' | 'twice';

/** What is wrong with each text, if anything. */
export function writeInFaults(texts: readonly string[]): (WriteInFault | undefined)[] {
  const keys = texts.map((text) => writeInKey(tidyWriteIn(text)));
  return texts.map((text, index) => {
    if (utf8(text).length > MAX_WRITE_IN_BYTES) return 'long';
    if (keys[index] === '') return 'empty';
    return keys.indexOf(keys[index] ?? '') < index ? 'twice' : undefined;
  });
}

/** The inputs allow no other fault than one in a write-in, which is typed a letter at a time. */
export function faultIn(choice: Choice | undefined): WriteInFault | undefined {
  return choice && 'writeIns' in choice ? writeInFaults(choice.writeIns ?? []).find(Boolean) : undefined;
}
