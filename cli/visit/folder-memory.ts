import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GuardianMemory, Notes } from '@tabella/mixnet/core/visit/memory';
import { createUnlessTaken } from '@tabella/service/durable-file';

/** A folder for each key, and a file for each note. */
export function folderMemory(folder: string): GuardianMemory {
  async function read(key: string): Promise<Notes> {
    const own = join(folder, key);
    const names = existsSync(own) ? readdirSync(own).filter((name) => !name.startsWith('.')) : [];
    return Object.fromEntries(names.map((name) => [name, readFileSync(join(own, name), 'utf8')]));
  }
  return {
    read,
    async keep(key, name, value) {
      createUnlessTaken(join(folder, key, name), value);
      return read(key);
    },
  };
}
