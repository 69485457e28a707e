import { MAX_WRITE_IN_BYTES, tidyWriteIn, writeInKey } from '@tabella/shared/contests/common/write-ins';
import { utf8 } from '@tabella/shared/crypto/bytes';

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
