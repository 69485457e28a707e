import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fail } from '@tabella/shared/refusal';
import { makeFolderDurably, writeDurably } from '@tabella/service/durable-file';
import { readHeld } from '../verify/held.ts';

const ENDING = '.checkpoint';

/** The checkpoints that each board must extend. With a folder, the newest of each outlasts the process. */
export class Memory {
  readonly folder: string | undefined;
  readonly #checkpoints = new Map<string, string[]>();

  private constructor(folder: string | undefined) {
    this.folder = folder;
  }

  /** `given` are files that hold receipts or checkpoints, which must be of `watched` if that is the only election. */
  static async open(folder: string | undefined, given: readonly string[], watched?: string): Promise<Memory> {
    const memory = new Memory(folder);
    if (folder) makeFolderDurably(folder);
    const kept = folder ? readdirSync(folder).map((name) => join(folder, name)) : [];
    for (const file of [...kept.filter((name) => name.endsWith(ENDING)), ...given]) {
      const { checkpoint } = await readHeld(file);
      const election =
        /^tabella\/([a-z0-9-]{1,64})\n/.exec(checkpoint)?.[1] ?? fail('malformed', `${file} names no election.`);
      if (watched && election !== watched && given.includes(file))
        fail('conflict', `${file} is of the election ${election}, and the address is that of ${watched}.`);
      memory.#checkpoints.set(election, [...memory.of(election), checkpoint]);
    }
    return memory;
  }

  get elections(): string[] {
    return [...this.#checkpoints.keys()];
  }

  of(election: string): readonly string[] {
    return this.#checkpoints.get(election) ?? [];
  }

  /** For a checkpoint that extends all the others. */
  advance(election: string, checkpoint: string): void {
    if (this.folder && this.of(election).join() !== checkpoint)
      writeDurably(join(this.folder, election + ENDING), checkpoint);
    this.#checkpoints.set(election, [checkpoint]);
  }
}
