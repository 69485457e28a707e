// MOVED
import { textsIn } from '../pdf/card-words.ts';

export const mailWordsIn = (tag: string): object => textsIn(tag).mail;
