/** What someone learns who holds the whole data folder of `npm start`, and nothing else. */
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { backend } from '@tabella/native/backend';
import { parseEntry } from '@tabella/shared/board/entries';
import { fromBase64Url, piece, split, toBase64Url, toHex } from '@tabella/shared/crypto/bytes';
import { combineShares } from '@tabella/shared/crypto/decryption';
import { decodeTrusted } from '@tabella/shared/crypto/group';
import { systemRandom } from '@tabella/shared/crypto/random';
import { guardianId } from '@tabella/shared/election/manifest';
import { range } from '@tabella/shared/lists';
import { accepted } from '@tabella/shared/refusal';
import { ceremonyOf, receiveShares } from '@tabella/shared/tally/shuffle/ceremony';
import { marksReader } from '@tabella/shared/tally/shuffle/packed-marks';
import { openKeyFile } from '@tabella/service/key-file';

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

/** Every key file, opened with the passphrase that lies beside it. */
export function identitiesIn(folder) {
  const keyFiles = filesIn(folder).filter((path) => path.endsWith('key.json'));
  return Promise.all(
    keyFiles.map((path) => {
      const [{ role }, own] = [JSON.parse(readFileSync(path, 'utf8')), dirname(path)];
      return openKeyFile(own, role, readFileSync(join(own, 'passphrase'), 'utf8').trim());
    }),
  );
}

function boardIn(folder, election) {
  const lines = readFileSync(join(folder, 'registrar', 'boards', `${election}.jsonl`), 'utf8')
    .trimEnd()
    .split('\n');
  const entries = lines.map((line) => accepted(parseEntry(line)));
  return (wanted) => entries.filter(({ type }) => type === wanted);
}

/** Tries each identity in the place of each guardian, and gives the key shares that come out. */
export function sharesOf(identities, folder, election) {
  const entriesOf = boardIn(folder, election);
  const [{ body: manifest }] = entriesOf('manifest');
  const numbers = range(manifest.authorities.guardians.length, 1);
  const contributions = numbers.map((x) => entriesOf('key-shares').find(({ author }) => author === guardianId(x)).body);
  const ceremony = ceremonyOf(manifest, backend);
  return identities.flatMap(({ xwingSecret }) =>
    numbers.flatMap((number) => {
      const received = receiveShares(ceremony, contributions, { number, xwingSecret }, systemRandom);
      return 'secrets' in received ? [{ x: number, secret: received.secrets.shares }] : [];
    }),
  );
}

/** For each ballot on the board, of one contest that takes one element: its marks, if these shares open it. */
export function openBallots(shares, folder, election) {
  const entriesOf = boardIn(folder, election);
  const [{ body: manifest }] = entriesOf('manifest');
  const group = backend.group('ristretto255');
  return entriesOf('ballot').map(({ body: { ballot } }) => {
    const bytes = fromBase64Url(ballot.vote);
    const a = decodeTrusted(group, piece(bytes, group.elementLength, 0));
    const quorum = shares.map(({ x, secret }) => ({
      x,
      shares: group.encode(group.pow(a, group.scalars.decode(secret))),
    }));
    const plaintext = accepted(combineShares(group, { bytes, count: 1, width: 1 }, quorum));
    return marksReader(group, manifest.contests[0])(split(plaintext, group.elementLength));
  });
}

/** The files that hold any of these values, as bytes or in any of the program's spellings. */
export function filesHolding(values, folder) {
  const spellings = values.flatMap((bytes) => [Buffer.from(bytes), toHex(bytes), toBase64Url(bytes)]);
  return filesIn(folder).filter((path) => {
    const content = readFileSync(path);
    return spellings.some((spelling) => content.includes(spelling));
  });
}
