import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Header } from 'tar';
import { scratchFolder } from '@tabella/service/testing/scratch';

/** `files` maps paths to contents. */
export function folderOf(files, folder = scratchFolder()) {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const fileOf = (content) => join(folderOf([['record.tar', content]]), 'record.tar');

/** Each member is `[path, content, further fields of its header]`. No path is checked. */
export function tarOf(members) {
  const blocks = [...members].flatMap(([path, content, fields]) => {
    const [bytes, header] = [Buffer.from(content), Buffer.alloc(512)];
    new Header({ path, type: 'File', mode: 0o644, size: bytes.length, ...fields }).encode(header);
    return [header, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}
