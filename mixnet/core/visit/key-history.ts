/** What one key has been used for, as this browser or this machine remembers it. */
import type { TreeHead } from '@tabella/shared/board/merkle';
import { fromHex, toHex, utf8 } from '@tabella/shared/crypto/bytes';
import { authorityFingerprint } from '@tabella/shared/crypto/identity';
import { contentHash } from '@tabella/shared/crypto/hash';
import type { PublicKeys } from '@tabella/shared/format/parties';
import type { GuardianMemory, Notes } from './memory.ts';

export class KeyHistory {
  readonly #memory: GuardianMemory;
  readonly #key: string;
  #notes: Notes = {};

  constructor(memory: GuardianMemory, keys: PublicKeys) {
    this.#memory = memory;
    this.#key = authorityFingerprint(keys);
  }

  async load(): Promise<void> {
    this.#notes = await this.#memory.read(this.#key);
  }

  /** Of the election whose words the guardian confirmed. */
  get fingerprint(): string | undefined {
    return this.#notes.fingerprint;
  }

  /** The one box that the key counts. */
  get box(): string | undefined {
    return this.#notes.box;
  }

  get consents(): string[] {
    return this.#all('consent');
  }

  /** The checkpoints of the voters' receipts that the guardian was given. */
  get receipts(): TreeHead[] {
    return this.#all('receipt').map((note) => {
      const [size, root = ''] = note.split(' ');
      return { size: Number(size), root: fromHex(root) };
    });
  }

  readonly keepFingerprint = (fingerprint: string): Promise<void> => this.#keep('fingerprint', fingerprint);
  readonly keepBox = (box: string): Promise<void> => this.#keep('box', box);
  readonly keepConsent = (subject: string): Promise<void> => this.#add('consent', subject);
  readonly keepReceipt = ({ size, root }: TreeHead): Promise<void> => this.#add('receipt', `${size} ${toHex(root)}`);

  async #keep(name: string, value: string): Promise<void> {
    const notes = await this.#memory.keep(this.#key, name, value);
    this.#notes = { ...this.#notes, ...notes };
  }

  /** The name is safe as a file's, whatever the value. */
  #add(kind: string, value: string): Promise<void> {
    return this.#keep(`${kind}-${contentHash(utf8(value))}`, value);
  }

  #all(kind: string): string[] {
    return Object.entries(this.#notes).flatMap(([name, value]) => (name.startsWith(`${kind}-`) ? [value] : []));
  }
}
