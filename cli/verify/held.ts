/** What someone kept of a board as it once was: a voter's receipt, or a checkpoint from a guardian or a monitor. */
import { readFile, stat } from 'node:fs/promises';
import { MAX_RECEIPT_BYTES, readReceipt, type Receipt } from '@tabella/shared/board/receipt';
import { fail } from '@tabella/shared/refusal';
import { decodeTextFile } from '@tabella/shared/text-file';

export interface Held {
  readonly checkpoint: string;
  readonly receipt?: Receipt;
}

/** As a Windows shell or editor may have saved it. What is signed ends each line with a line feed alone. */
function checkpointIn(bytes: Uint8Array): string | undefined {
  const text = `${decodeTextFile(bytes).trim()}\n`
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n');
  return text.startsWith('tabella/') ? text : undefined;
}

export async function readHeld(file: string): Promise<Held> {
  const found = await stat(file).catch(() => fail('not-found', `There is no file ${file}.`));
  const bytes = found.isFile() && found.size <= MAX_RECEIPT_BYTES ? await readFile(file) : Buffer.alloc(0);
  const receipt = readReceipt(bytes);
  if (receipt) return { checkpoint: receipt.checkpoint, receipt };
  const checkpoint = checkpointIn(bytes);
  if (checkpoint) return { checkpoint };
  if (found.size === 0) fail('malformed', `${file} is empty.`);
  return bytes.includes('"tracker":')
    ? fail('malformed', `${file} is a receipt that was changed or cut short. Give the file as it was saved.`)
    : fail('malformed', `${file} is neither a receipt nor a checkpoint.`);
}

export async function readAllHeld(files: readonly string[]): Promise<Map<string, Held>> {
  return new Map(await Promise.all(files.map(async (file) => [file, await readHeld(file)] as const)));
}
