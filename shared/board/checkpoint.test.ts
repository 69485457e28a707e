import { createHash, createPublicKey, verify } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { toHex } from '../crypto/bytes.ts';
import { party } from '../testing/parties.ts';
import { openElection } from '../testing/played-election.ts';
import { cosignCheckpoint, readCheckpoint, signCheckpoint } from './checkpoint.ts';
import { checkReceipt } from './receipt.ts';
import { checkNoteSignature, parseNote, signNote } from './signed-note.ts';

describe('the example of the C2SP specification', () => {
  const publicKey = Buffer.from('AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k', 'base64').subarray(1);
  const key = { name: 'example.com/foo', type: 'signature', publicKey };
  const text = 'This is an example message.\n';
  const line =
    '— example.com/foo Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=\n';
  const note = `${text}\n${line}`;

  it('verifies, for its text and key alone', () => {
    expect(parseNote(note).text).toBe(text);
    expect(toHex(parseNote(note).signatures[0].bytes.subarray(0, 4))).toBe('530d903a');
    expect(checkNoteSignature(parseNote(note), key)).toBe('valid');
    expect(checkNoteSignature(parseNote(`\n\n${note}`), key)).toBe('invalid');
    expect(checkNoteSignature(parseNote(note + line.replace('n8s', 'n9s')), key)).toBe('invalid');
    expect(checkNoteSignature(parseNote(note), { ...key, name: 'example.com/bar' })).toBe('absent');
    expect(checkNoteSignature(parseNote(note), { ...key, type: 'cosignature' })).toBe('absent');
  });

  it.each([
    ['no last newline', note.slice(0, -1)],
    ['no blank line', text + line],
    ['no signature', `${text}\n`],
    ['a hyphen', note.replace('—', '-')],
    ['a tab', `\t${note}`],
    ['no padding', note.replace('=', '')],
    ['unused bits set', note.replace('QM=', 'QN=')],
    ['65 signatures', note + line.repeat(64)],
  ])('is no note with %s', (_, changed) => expect(parseNote(changed)).toBeUndefined());
});

const played = openElection({ guardians: 2, votes: [{}, {}] });
const { manifest, election } = played;
const record = played.record();
const head = { size: record.texts.length, root: record.log().root() };

describe('a checkpoint', () => {
  const signed = signCheckpoint('test', head, party('server').signer);
  const cosignature = (id, over = head) => cosignCheckpoint('test', over, party(id), 1_800_000_000_999);

  it('names each cosigner once, and skips strangers', () => {
    const note = signed + ['guardian-2', 'guardian-7', 'guardian-2'].map((id) => cosignature(id)).join('');
    expect(readCheckpoint(manifest, note)).toEqual({
      size: head.size,
      root: expect.anything(),
      cosigners: ['guardian-2'],
      auditors: [],
      registrar: false,
    });
    expect(toHex(readCheckpoint(manifest, note).root)).toBe(toHex(head.root));
  });

  it('is cosigned as C2SP says', () => {
    const [, name, encoded] = cosignature('guardian-1').trim().split(' ');
    const [bytes, x] = [Buffer.from(encoded, 'base64'), manifest.authorities.guardians[0].keys.ed25519];
    const keyId = createHash('sha256').update(`${name}\n\x04`).update(x, 'base64url').digest().subarray(0, 4);
    const message = `cosignature/v1\ntime 1800000000\ntabella/test\n${head.size}\n${Buffer.from(head.root).toString('base64')}\n`;
    const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
    expect([name, bytes.subarray(0, 4), bytes.readBigUInt64BE(4)]).toEqual([
      'tabella/test/guardian-1',
      keyId,
      1_800_000_000n,
    ]);
    expect(verify(null, Buffer.from(message), key, bytes.subarray(12))).toBe(true);
  });

  it('is refused with a cosignature of another head, or a second spelling of its size', () => {
    expect(readCheckpoint(manifest, signed + cosignature('guardian-1', { ...head, size: 1 })).refused).toBe(
      'bad-signature',
    );
    const padded = signNote(parseNote(signed).text.replace('\n', '\n0'), 'tabella/test', party('server').signer);
    expect(readCheckpoint(manifest, padded).refused).toBe('malformed');
  });
});

describe('a receipt', () => {
  const [own, other] = [...played.state.ballots.values()].map(({ index, tracker }) => ({
    version: 1,
    election: 'test',
    fingerprint: election.fingerprint,
    tracker,
    index,
    entry: record.texts[index],
    checkpoint: record.note,
    proof: record.log().inclusionProof(index, head.size).map(toHex),
  }));

  it('shows its ballot under a checkpoint', () => {
    expect(checkReceipt(election, own.tracker, own)).toMatchObject({ size: head.size, cosigners: played.quorum });
  });

  it.each([
    [{ election: 'other' }, 'conflict'],
    [{ fingerprint: other.tracker }, 'conflict'],
    [{ tracker: other.tracker }, 'conflict'],
    [{ ...other, tracker: own.tracker }, 'conflict'],
    [{ entry: record.texts[1] }, 'conflict'],
    [{ entry: ` ${own.entry}` }, 'malformed'],
    [{ index: other.index }, 'invalid-proof'],
    [{ proof: other.proof }, 'invalid-proof'],
    [{ checkpoint: signCheckpoint('test', head, party('registrar').signer) }, 'bad-signature'],
  ])('shows nothing after change %#', (change, refused) => {
    expect(checkReceipt(election, own.tracker, { ...own, ...change }).refused).toBe(refused);
  });
});
