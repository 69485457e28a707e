import { contentHash } from '../crypto/hash.ts';

export interface NamedBlob {
  readonly name: string;
  readonly content: Uint8Array;
}

export const namedBlob = (content: Uint8Array): NamedBlob => ({ name: contentHash(content), content });

/** Gives a blob's content, checked against its name, or throws. */
export type BlobReader = (name: string) => Promise<Uint8Array>;
