import * as z from 'zod';
import { contentHash } from '../crypto/hash.ts';
import { FormatVersion } from '../format/version.ts';
import type { BlobReader } from '../tasks/blobs.ts';
import { failed } from './report.ts';

/** The files of a record, in a folder or a tar archive. */
export const RECORD_FILES = {
  /** `RecordHeader`, as JSON. */
  header: 'record.json',
  /** The last checkpoint, with the guardians' cosignatures. */
  checkpoint: 'checkpoint',
  /** Each entry, followed by a line feed. */
  entries: 'entries.jsonl',
  /** A folder with one file for each blob, named by its SHA-256. */
  blobs: 'blobs',
} as const;

/** It has the version of its election, so that an older program says at once that it cannot read it. */
export const RecordHeader = z.object({ format: z.literal('tabella-record'), version: FormatVersion });

export function recordHeaderOf({ version }: { version: FormatVersion }): string {
  return `${JSON.stringify({ format: 'tabella-record', version })}\n`;
}

/** A record, wherever it lies. Its methods throw a `RefusedError` when it cannot be read. */
export interface RecordSource {
  /** As its header gives it, if it has one. */
  readonly version?: FormatVersion;
  checkpoint(): Promise<string>;
  /** In order. It may be called more than once, and gives the same each time. */
  entries(): AsyncIterable<string>;
  blob(name: string): Promise<Uint8Array | undefined>;
}

export function checkedBlobs(source: RecordSource): BlobReader {
  return async (name) => {
    const content = (await source.blob(name)) ?? failed('record', null, `The blob ${name} is missing.`);
    return contentHash(content) === name
      ? content
      : failed('record', null, `The blob ${name} does not match its name.`);
  };
}
