// Waits for the word, so that several can start at the same moment; then takes a lock or a secret and says how it went.
import { readOrCreateSecret } from '../durable-file.ts';
import { lockFolder } from '../folder-lock.ts';

const [wanted, path] = process.argv.slice(2);
const lock = () =>
  lockFolder(path, 'a contender').then(
    () => 'locked',
    (error) => error.refusal.refused,
  );
process.stdin.on('data', async () => console.log(wanted === 'lock' ? await lock() : readOrCreateSecret(path)));
console.log('waiting');
