import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { fromUtf8 } from '@tabella/shared/crypto/bytes';
import { fail } from '@tabella/shared/refusal';
import { readOrCreateSecret } from '@tabella/service/durable-file';
import { hasKeyFile } from '@tabella/service/key-file';
import { UsageError } from '../output.ts';
import type { FolderOptions } from './options.ts';

const MIN_LENGTH = 12;

export async function askUnseen(question: string, option = '--passphrase-file'): Promise<string> {
  if (!process.stdin.isTTY) throw new UsageError(`There is no terminal to ask on. Give ${option}.`);
  const silence = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: silence, terminal: true });
  process.stderr.write(question);
  try {
    return (await terminal.question('').catch(() => fail('unauthenticated', 'No passphrase was given.'))).trim();
  } finally {
    terminal.close();
    process.stderr.write('\n');
  }
}

/** What is read must be what its owner would type: a key file that was locked under anything else opens for nobody. */
export function readSecretFile(path: string): string {
  const text = fromUtf8(readFileSync(path));
  if (text === undefined || text.includes('\0')) fail('malformed', `${path} is not UTF-8 text. Save it again as that.`);
  return text.trim() || fail('malformed', `${path} should hold a secret, but is empty.`);
}

/** In one-machine mode nobody is there to type it, so it lies beside the key file, and protects only a copy of that. */
export async function readPassphrase({
  data,
  passphraseFile,
  oneMachine,
}: FolderOptions & { oneMachine?: string }): Promise<string> {
  if (passphraseFile) return readSecretFile(passphraseFile);
  const beside = join(data, 'passphrase');
  if (existsSync(beside) || (oneMachine && !hasKeyFile(data))) return readOrCreateSecret(beside);
  return askUnseen('Passphrase of the key file: ');
}

export async function choosePassphrase({ passphraseFile }: Pick<FolderOptions, 'passphraseFile'>): Promise<string> {
  const passphrase = passphraseFile
    ? readSecretFile(passphraseFile)
    : await askUnseen('Choose a passphrase for the key file: ');
  if (passphrase.length < MIN_LENGTH) fail('malformed', `A passphrase has at least ${MIN_LENGTH} characters.`);
  if (!passphraseFile && passphrase !== (await askUnseen('Type it again: ')))
    fail('malformed', 'The two passphrases differ.');
  return passphrase;
}
