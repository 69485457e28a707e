import { existsSync, readFileSync } from 'node:fs';
import { TERMINAL } from '@tabella/mixnet/core/visit/texts';
import { packagePath } from '@tabella/native/package-root';
import { GUARDIAN_PAGE_FILE } from '@tabella/shared/page-policy';
import { fail } from '@tabella/shared/refusal';
import { LIST_FILE, parseList, releaseOf, sha256Of } from '@tabella/service/client-release';
import { writeDurably } from '@tabella/service/durable-file';
import type { Report } from '../output.ts';

const IN_RELEASE = `guardian/${GUARDIAN_PAGE_FILE}`;

function built(path: string): Buffer {
  const file = packagePath('dist', 'client', path);
  return existsSync(file) ? readFileSync(file) : Buffer.of();
}

export function pageCommand({ out: file }: { out: string }): Report {
  const [page, list] = [built(IN_RELEASE), parseList(built(LIST_FILE).toString())];
  const sha256 = sha256Of(page);
  if (list?.get(IN_RELEASE) !== sha256)
    fail('unavailable', 'The pages are not built, or were changed since. Run "npm run build", or install again.');
  // What lies there may be a page that someone wants to compare, or a key file.
  if (existsSync(file) && !page.equals(readFileSync(file))) fail('conflict', TERMINAL.exists(file));
  writeDurably(file, page, 0o644);
  return { ok: true, json: { file, sha256, release: releaseOf(list) }, text: `${sha256}  ${file}` };
}
