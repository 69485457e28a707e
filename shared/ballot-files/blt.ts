/** The BLT format of Hill, Wichmann and Woodall, with what counting programs and councils have added to it. */
import { attempt } from '../crypto/attempt.ts';
import { at } from '../lists.ts';
import {
  BallotCollector,
  candidateCount,
  failAt,
  excerpt,
  wholeNumber,
  type BallotFile,
  type Line,
} from './ballot-file.ts';
import { readNames } from './blt-names.ts';

/** Whether a weight stands between a ballot's "(id)" and its preferences. Programs differ on this. */
export type BallotIds = 'weighted' | 'unweighted';

const TOKEN = /\([^()]*\)|\[[^[\]]*\]|\S+/g;

/** Reads the part before the names as tokens, a line at a time, without comments. */
class Cursor {
  line: Line;
  readonly #lines: readonly Line[];
  #next = 0;
  #inComment = false;
  #tokens: string[] = [];
  #taken = 0;
  /** What follows the tokens, if the names begin on this line. */
  #names = '';

  constructor(lines: readonly Line[]) {
    this.#lines = lines;
    this.line = at(lines, 0);
  }

  /** The next token on this line. */
  peek(): string | undefined {
    return this.#tokens[this.#taken];
  }

  take(): string | undefined {
    return this.#tokens[this.#taken++];
  }

  /** The next token on this line or a later one. */
  seek(): string {
    for (;;) {
      const token = this.peek();
      if (token !== undefined) return token;
      if (this.#names !== '') failAt(this.line, 'expected a ballot, or the 0 that ends the ballots, before this text');
      this.line = this.#lines[this.#next++] ?? failAt(this.line, 'the file ends before the 0 that ends the ballots');
      const text = this.#withoutComments(this.line.text);
      this.#tokens = (text.includes('=') ? text.replace(/\s+/g, ' ').replace(/ ?= ?/g, '=') : text).match(TOKEN) ?? [];
      this.#taken = 0;
    }
  }

  rest(): Line[] {
    const text = [...this.#tokens.slice(this.#taken), this.#names].join(' ').trim();
    return [...(text === '' ? [] : [{ ...this.line, text }]), ...this.#lines.slice(this.#next)];
  }

  #withoutComments(text: string): string {
    let kept = '';
    for (let rest = text; ;) {
      const mark = (this.#inComment ? /\*\// : /#|\/\*|"|\([^()]*\)/).exec(rest);
      if (!this.#inComment) kept += `${rest.slice(0, mark?.index)} `;
      if (mark?.[0] === '"') this.#names = rest.slice(mark.index);
      if (!mark || mark[0] === '#' || mark[0] === '"') return kept;
      if (mark[0].startsWith('(')) kept += mark[0];
      else this.#inComment = !this.#inComment;
      rest = rest.slice(mark.index + mark[0].length);
    }
  }
}

/** Negative numbers, or Droop's "[withdrawn …]". Its order for ties is not a lot drawn over a reported tie, so is left. */
function readWithdrawn(cursor: Cursor, candidates: number): Set<number> {
  const withdrawn = new Set<number>();
  for (let token = cursor.seek(); /^[-[]/.test(token); token = cursor.seek()) {
    cursor.take();
    const [option, ...values] = token.startsWith('-')
      ? ['withdrawn', token.slice(1)]
      : token.slice(1, -1).trim().split(/\s+/);
    if (option === 'tie' || option === 'droop') continue;
    if (option !== 'withdrawn') failAt(cursor.line, `the option ${excerpt(token)} is not supported`);
    for (const value of values) {
      const number = wholeNumber(cursor.line, value, 'a withdrawn candidate');
      if (number < 1 || number > candidates) failAt(cursor.line, `there is no candidate ${number} to withdraw`);
      withdrawn.add(number - 1);
    }
    if (cursor.peek() === '0') cursor.take();
  }
  return withdrawn;
}

function readRanks(cursor: Cursor): (string | string[])[] {
  const ranks: (string | string[])[] = [];
  for (let token = cursor.take(); token !== '0'; token = cursor.take()) {
    if (token === undefined) failAt(cursor.line, 'the ballot does not end with 0');
    if (token !== '-') ranks.push(token.includes('=') ? token.split('=') : token);
  }
  return ranks;
}

/** `doubt` is the first line where an id is followed by a weight other than 1, which may be a preference instead. */
function parse(lines: readonly Line[], ballotIds: BallotIds): { file: BallotFile; doubt?: Line } {
  const cursor = new Cursor(lines);
  cursor.seek();
  const candidates = candidateCount(cursor.line, cursor.take());
  const seats = wholeNumber(cursor.line, cursor.take(), 'the number of seats');
  if (seats < 1 || seats > candidates) failAt(cursor.line, `${candidates} candidates cannot fill ${seats} seats`);
  const header = cursor.line;
  const collector = new BallotCollector(candidates, readWithdrawn(cursor, candidates));
  // Elsewhere a 0 inside a line is damage, and would make the preferences after it a ballot of their own.
  const runsOn = cursor.line === header;

  const ids = new Set<string>();
  let doubt: Line | undefined;
  for (;;) {
    const first = cursor.seek();
    cursor.take();
    if (first === '0' && !/^\d/.test(cursor.peek() ?? '')) break;
    const hasId = first.startsWith('(');
    if (hasId && ids.has(first)) failAt(cursor.line, `the ballot id ${excerpt(first)} is used twice`);
    if (hasId) ids.add(first);
    const written = !hasId ? first : ballotIds === 'weighted' ? cursor.take() : '1';
    const weight = wholeNumber(cursor.line, written, "the ballot's weight");
    if (hasId && weight !== 1) doubt ??= cursor.line;
    collector.add(cursor.line, weight, readRanks(cursor));
    if (!runsOn && cursor.peek() !== undefined) failAt(cursor.line, 'the ballot goes on after the 0 that ends it');
  }
  const names = readNames(cursor.rest(), candidates, at(lines, lines.length - 1));
  return { file: { format: 'blt', seats, ...names, ...collector.contents() }, doubt };
}

export function readBlt(lines: readonly Line[], ballotIds?: BallotIds): BallotFile {
  if (ballotIds) return parse(lines, ballotIds).file;
  const { file, doubt } = parse(lines, 'weighted');
  if (doubt && attempt(() => parse(lines, 'unweighted'))) {
    failAt(
      doubt,
      'the number after the ballot id could be a weight or a first preference. Say which, with --ballot-ids',
    );
  }
  return file;
}
