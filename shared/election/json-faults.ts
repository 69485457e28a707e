/**
 * Finds the first fault in JSON that a person wrote. JSON.parse names no place for many faults, words them differently
 * in each browser, and silently keeps the last of two equal keys, which would lose a contest or a name.
 */
import { attempt } from '../crypto/attempt.ts';

export interface JsonFault {
  /** From 1, like `column`. */
  readonly line: number;
  readonly column: number;
  readonly cause: string;
}

const TOKEN = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|[\w.+-]+|[^ \t\r\n]/gu;

const EXPECTED = {
  value: 'a value',
  key: 'a key in straight double quotes',
  colon: 'a colon',
  more: 'a comma or a closing bracket',
  end: 'the end of the file',
} as const;
type Expected = keyof typeof EXPECTED;

function faultAt(text: string, offset: number, cause: string): JsonFault {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1, cause };
}

function causeOf(token: string, previous: string, expected: Expected): string {
  if (previous === ',' && /^[\]}]$/.test(token)) return `Remove the comma before ${token}`;
  if (token === '/' || token === '#') return 'JSON has no comments';
  if (/^['‘’“”„«»]$/.test(token)) return `Use straight double quotes (") instead of ${token}`;
  if (token.startsWith('"') && (expected === 'key' || expected === 'value')) {
    return 'A text must end in its line. Write a line break as \\n, a tab as \\t and a backslash as \\\\';
  }
  const code = token.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  const shown = /^[\p{C}\p{Z}]/u.test(token) ? `the invisible character U+${code}` : token.slice(0, 40);
  return `Expected ${EXPECTED[expected]}, but found ${shown}`;
}

export function findJsonFault(text: string): JsonFault | undefined {
  /** The keys of each open object; null for a list. */
  const open: (Set<unknown> | null)[] = [];
  const afterValue = (): Expected => (open.length > 0 ? 'more' : 'end');
  let expected = 'value' as Expected;
  let previous = '';

  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const keys = open.at(-1);
    const scalar = /^["\w-]/.test(token) ? attempt((): unknown => JSON.parse(token)) : undefined;
    if (token === (keys ? '}' : ']') && (expected === 'more' || previous === (keys ? '{' : '['))) {
      open.pop();
      expected = afterValue();
    } else if (expected === 'value' && (token === '{' || token === '[')) {
      open.push(token === '{' ? new Set() : null);
      expected = token === '{' ? 'key' : 'value';
    } else if (expected === 'key' && typeof scalar === 'string') {
      if (keys?.has(scalar)) return faultAt(text, index, `The key ${token.slice(0, 40)} is given a second time`);
      keys?.add(scalar);
      expected = 'colon';
    } else if (expected === 'value' && scalar !== undefined) expected = afterValue();
    else if (expected === 'colon' && token === ':') expected = 'value';
    else if (expected === 'more' && token === ',') expected = keys ? 'key' : 'value';
    else return faultAt(text, index, causeOf(token, previous, expected));
    previous = token;
  }
  if (expected === 'end') return undefined;
  return faultAt(text, text.trimEnd().length, `Expected ${EXPECTED[expected]}, but the file ends`);
}
