/** C2SP checkpoints: the server signs the log's size and root, and guardians cosign what they hold themselves. */
import { fromBase64, toBase64 } from '../crypto/bytes.ts';
import type { Ed25519Signer } from '../crypto/ed25519.ts';
import { partiesOf, roleOf, type Manifest } from '../election/manifest.ts';
import { ed25519KeyOf } from '../election/statements.ts';
import { refuse, type Refusal } from '../refusal.ts';
import type { TreeHead } from './merkle.ts';
import {
  checkNoteSignature,
  cosignatureLine,
  cosignatureSeconds,
  parseNote,
  signNote,
  type NoteKey,
} from './signed-note.ts';

export interface Checkpoint extends TreeHead {
  /** The guardians whose cosignatures it carries. */
  readonly cosigners: readonly string[];
  /** And the auditors. */
  readonly auditors: readonly string[];
  /** Whether it carries the registrar's. */
  readonly registrar: boolean;
}

const TEXT = /^(.+)\n(0|[1-9]\d{0,8})\n(.+)\n$/;

const originOf = (electionId: string): string => `tabella/${electionId}`;
const cosignerName = (electionId: string, guardian: string): string => `${originOf(electionId)}/${guardian}`;
const textOf = (electionId: string, head: TreeHead): string =>
  `${originOf(electionId)}\n${head.size}\n${toBase64(head.root)}\n`;

export function signCheckpoint(electionId: string, head: TreeHead, server: Ed25519Signer): string {
  return signNote(textOf(electionId, head), originOf(electionId), server);
}

/** The line that a guardian adds to the checkpoint of this head. `now` is in milliseconds. */
export function cosignCheckpoint(
  electionId: string,
  head: TreeHead,
  guardian: { id: string; signer: Ed25519Signer },
  now: number,
): string {
  return cosignatureLine(
    textOf(electionId, head),
    cosignerName(electionId, guardian.id),
    guardian.signer,
    Math.floor(now / 1000),
  );
}

export function readCheckpoint(manifest: Manifest, text: string): Checkpoint | Refusal {
  const note = parseNote(text);
  const [, origin, size, encodedRoot] = TEXT.exec(note?.text ?? '') ?? [];
  const root = fromBase64(encodedRoot ?? '');
  if (!note || root?.length !== 32)
    return refuse('malformed', 'The checkpoint is not a signed note with origin, size and root.');
  if (origin !== originOf(manifest.id)) return refuse('malformed', "The checkpoint is for another election's board.");

  const publicKey = ed25519KeyOf(manifest.authorities.server);
  if (checkNoteSignature(note, { name: origin, type: 'signature', publicKey }) !== 'valid') {
    return refuse('bad-signature', 'The server did not sign the checkpoint.');
  }
  const signers: string[] = [];
  for (const party of partiesOf(manifest.authorities).filter(({ id }) => id !== 'server')) {
    const name = cosignerName(manifest.id, party.id);
    const verdict = checkNoteSignature(note, { name, type: 'cosignature', publicKey: ed25519KeyOf(party) });
    if (verdict === 'invalid')
      return refuse('bad-signature', `The cosignature of ${party.id} on the checkpoint fails.`);
    if (verdict === 'valid') signers.push(party.id);
  }
  const inRole = (role: string): string[] => signers.filter((id) => roleOf(id) === role);
  return {
    size: Number(size),
    root,
    cosigners: inRole('guardian'),
    auditors: inRole('auditor'),
    registrar: signers.includes('registrar'),
  };
}

/** What the holder of a key signed in a checkpoint of this election, if anything. It needs no manifest. */
function signedIn(electionId: string, text: string, key: Omit<NoteKey, 'name'>) {
  const note = parseNote(text);
  const [, origin, size, encodedRoot] = TEXT.exec(note?.text ?? '') ?? [];
  const root = fromBase64(encodedRoot ?? '');
  if (!note || !root || origin !== originOf(electionId)) return undefined;
  const line = note.signatures.find(
    (each) => checkNoteSignature({ ...note, signatures: [each] }, { ...key, name: each.name }) === 'valid',
  );
  return line && { head: { size: Number(size), root }, line };
}

/** For a server that may have lost the board. */
export function ownCheckpoint(electionId: string, publicKey: Uint8Array, text: string): TreeHead | undefined {
  return signedIn(electionId, text, { type: 'signature', publicKey })?.head;
}

/** For a guardian or auditor that may have lost its copy. */
export function ownCosignature(
  electionId: string,
  publicKey: Uint8Array,
  text: string,
): { size: number; seconds: number } | undefined {
  const signed = signedIn(electionId, text, { type: 'cosignature', publicKey });
  return signed && { size: signed.head.size, seconds: cosignatureSeconds(signed.line) };
}
