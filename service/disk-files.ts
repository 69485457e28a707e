import { closeSync, constants, existsSync, fstatSync, fsyncSync, openSync } from 'node:fs';
import { readdirSync, readFileSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Files } from '@tabella/shared/party/store';
import { makeFolderDurably, syncFolder, writeDurably } from './durable-file.ts';

/** The files in a party's folder. Nothing is cached, since an operator's command may change them while the party runs. */
export class DiskFiles implements Files {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  locate(path: string): string {
    return join(this.#folder, path);
  }

  exists(path: string): boolean {
    return existsSync(this.locate(path));
  }

  list(folder: string): string[] {
    return this.exists(folder) ? readdirSync(this.locate(folder)) : [];
  }

  read(path: string): Uint8Array | undefined {
    return this.exists(path) ? readFileSync(this.locate(path)) : undefined;
  }

  readAt(path: string, position: number, length: number): Uint8Array {
    if (!this.exists(path)) return new Uint8Array();
    const bytes = Buffer.allocUnsafe(length);
    const file = openSync(this.locate(path), 'r');
    try {
      return bytes.subarray(0, readSync(file, bytes, 0, length, position));
    } finally {
      closeSync(file);
    }
  }

  replace(path: string, content: Uint8Array): void {
    writeDurably(this.locate(path), content);
  }

  async writeAt(path: string, pieces: readonly { position: number; bytes: Uint8Array }[]): Promise<void> {
    const folder = dirname(this.locate(path));
    // A crash may have left the file made and its name not yet durable, so its first bytes count as making it too.
    const isNew = pieces[0]?.position === 0 || !this.exists(path);
    if (isNew) makeFolderDurably(folder);
    const file = await open(this.locate(path), constants.O_WRONLY | constants.O_CREAT, 0o600);
    try {
      for (const { position, bytes } of pieces) {
        for (let done = 0; done < bytes.length;)
          done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
      }
      await file.datasync();
    } finally {
      await file.close();
    }
    if (isNew) syncFolder(folder);
  }

  fillWithZeros(path: string): void {
    if (!this.exists(path)) return;
    const file = openSync(this.locate(path), 'r+');
    try {
      writeFileSync(file, new Uint8Array(fstatSync(file).size));
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
  }

  remove(path: string): void {
    if (!this.exists(path)) return;
    rmSync(this.locate(path), { recursive: true, force: true });
    syncFolder(dirname(this.locate(path)));
  }
}
