/** Where an election's messages go while there is no mail server: files that any mail program opens. They hold no secret. */
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { syncFolder, writeDurably } from '@tabella/service/durable-file';

export interface OutboxFile {
  readonly name: string;
  readonly mailing: number;
  readonly position: number;
  /** False for a file of the first release, whose cards and links were real. */
  readonly blanked: boolean;
}

const padded = (number: number): string => String(number).padStart(6, '0');

export class Outbox {
  readonly folder: string;

  constructor(ownFolder: string, electionId: string) {
    this.folder = join(ownFolder, 'outbox', electionId);
  }

  /** Each change's cards have a folder, which goes when they are erased. A repeat replaces its own file. */
  put(change: string | undefined, mailing: number, position: number, message: Uint8Array): void {
    const folder = change === undefined ? 'other' : `cards-${change}`;
    writeDurably(join(this.folder, folder, `${padded(mailing)}-${padded(position)}.blanked.eml`), message);
  }

  /** The newest mailing first. */
  list(): OutboxFile[] {
    const files = (existsSync(this.folder) ? readdirSync(this.folder) : []).flatMap((folder) =>
      readdirSync(join(this.folder, folder)).flatMap((name) => {
        const [, mailing, position, blanked] = /^(\d+)-(\d+)(\.blanked)?\.eml$/.exec(name) ?? [];
        return mailing
          ? {
              name: `${folder}/${name}`,
              mailing: Number(mailing),
              position: Number(position),
              blanked: blanked !== undefined,
            }
          : [];
      }),
    );
    return files.sort((left, right) => right.mailing - left.mailing || left.position - right.position);
  }

  read({ name }: OutboxFile): Uint8Array {
    return readFileSync(join(this.folder, name));
  }

  /** The cards of one change, or everything. */
  empty(change?: string): void {
    const folder = change === undefined ? this.folder : join(this.folder, `cards-${change}`);
    if (!existsSync(folder)) return;
    rmSync(folder, { recursive: true, force: true });
    syncFolder(join(folder, '..'));
  }
}
