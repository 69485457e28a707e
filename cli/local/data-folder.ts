import { chmodSync, existsSync, readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fail } from '@tabella/shared/refusal';

/** What systems put into a folder unasked. */
const LITTER = /^(\.DS_Store|desktop\.ini|lost\+found)$/;

/**
 * Closes an existing folder to other users, since it will hold keys. A folder that serves something else is refused
 * and left as it is. `signs` are names by which a folder is known as one that was used for this before.
 */
export function claimFolder(folder: string, signs: readonly string[]): void {
  if (!existsSync(folder)) return;
  const found = statSync(folder);
  if (!found.isDirectory()) fail('conflict', `${resolve(folder)} is a file. Choose a folder with --data.`);
  const names = readdirSync(folder).filter((name) => !LITTER.test(name));
  if (names.length > 0 && !signs.some((sign) => names.includes(sign)))
    fail('conflict', `The folder ${resolve(folder)} holds other files. Choose an empty or a new one with --data.`);
  if ((found.mode & 0o077) !== 0) chmodSync(folder, 0o700);
}
