// MOVED
import { textsIn } from '../pdf/card-words.ts';

export const noticeWordsIn = (tag: string): object => textsIn(tag).notices;
