/** C2SP signed notes, with Ed25519 signatures and timestamped Ed25519 cosignatures. */
import { platform } from '#platform';
import { concat, equalBytes, fromBase64, fromBigEndian, toBase64, toBigEndian, utf8 } from '../crypto/bytes.ts';
import { verifyEd25519, type Ed25519Signer } from '../crypto/ed25519.ts';

const SIGNATURE_TYPES = { signature: 0x01, cosignature: 0x04 } as const;
const KEY_ID_LENGTH = 4;
const TIMESTAMP_LENGTH = 8;
const MAX_SIGNATURES = 64;

export interface NoteKey {
  readonly name: string;
  readonly type: keyof typeof SIGNATURE_TYPES;
  readonly publicKey: Uint8Array;
}

export interface Note {
  /** Ends in a newline. */
  readonly text: string;
  readonly signatures: readonly { name: string; bytes: Uint8Array }[];
}

function keyId({ name, type, publicKey }: NoteKey): Uint8Array {
  return platform
    .sha256(concat([utf8(`${name}\n`), Uint8Array.of(SIGNATURE_TYPES[type]), publicKey]))
    .subarray(0, KEY_ID_LENGTH);
}

const cosigned = (text: string, seconds: bigint): Uint8Array => utf8(`cosignature/v1\ntime ${seconds}\n${text}`);

function signatureLine(key: NoteKey, signature: Uint8Array): string {
  return `— ${key.name} ${toBase64(concat([keyId(key), signature]))}\n`;
}

export function signNote(text: string, name: string, signer: Ed25519Signer): string {
  return `${text}\n${signatureLine({ name, type: 'signature', publicKey: signer.publicKey }, signer.sign(utf8(text)))}`;
}

/** One more line for a note with this text. */
export function cosignatureLine(text: string, name: string, signer: Ed25519Signer, seconds: number): string {
  const signature = concat([
    toBigEndian(BigInt(seconds), TIMESTAMP_LENGTH),
    signer.sign(cosigned(text, BigInt(seconds))),
  ]);
  return signatureLine({ name, type: 'cosignature', publicKey: signer.publicKey }, signature);
}

export function parseNote(note: string): Note | undefined {
  const end = note.lastIndexOf('\n\n');
  // eslint-disable-next-line no-control-regex -- the format forbids them
  if (end < 0 || !note.endsWith('\n') || !note.isWellFormed() || /[\u0000-\u0009\u000b-\u001f]/.test(note))
    return undefined;
  const lines = note.slice(end + 2, -1).split('\n');
  if (lines.length > MAX_SIGNATURES) return undefined;
  const signatures = lines.flatMap((line) => {
    const [, name, encoded] = /^— ([^\s+]+) (\S+)$/.exec(line) ?? [];
    const bytes = fromBase64(encoded ?? '');
    return name && bytes && bytes.length > KEY_ID_LENGTH ? [{ name, bytes }] : [];
  });
  return signatures.length === lines.length ? { text: note.slice(0, end + 1), signatures } : undefined;
}

/** When a cosignature says that it was made. */
export function cosignatureSeconds({ bytes }: Note['signatures'][number]): number {
  return Number(fromBigEndian(bytes.subarray(KEY_ID_LENGTH, KEY_ID_LENGTH + TIMESTAMP_LENGTH)));
}

export function checkNoteSignature(note: Note, key: NoteKey): 'valid' | 'invalid' | 'absent' {
  const own = note.signatures.filter(
    ({ name, bytes }) => name === key.name && equalBytes(bytes.subarray(0, KEY_ID_LENGTH), keyId(key)),
  );
  const holds = ({ bytes }: { bytes: Uint8Array }): boolean => {
    const start = KEY_ID_LENGTH + (key.type === 'cosignature' ? TIMESTAMP_LENGTH : 0);
    const message =
      key.type === 'cosignature'
        ? cosigned(note.text, fromBigEndian(bytes.subarray(KEY_ID_LENGTH, start)))
        : utf8(note.text);
    return verifyEd25519({ publicKey: key.publicKey, message, signature: bytes.subarray(start) });
  };
  return own.length === 0 ? 'absent' : own.every(holds) ? 'valid' : 'invalid';
}
