import { openDB } from 'idb';
import type { GuardianMemory, Notes } from '@tabella/mixnet/core/visit/memory';
import { ERRORS } from '@tabella/mixnet/core/visit/texts';
import { fail } from '@tabella/shared/refusal';

const STORE = 'notes';

/** One transaction, so that two tabs cannot each keep a box of their own. */
async function withNote(key: string, note: Notes): Promise<Notes> {
  const database = await openDB<{ [STORE]: { key: string; value: Notes } }>('tabella-guardian', 1, {
    upgrade: (made) => void made.createObjectStore(STORE),
  });
  try {
    const { store, done } = database.transaction(STORE, 'readwrite', { durability: 'strict' });
    const notes = { ...note, ...(await store.get(key)) };
    await Promise.all([store.put(notes, key), done]);
    return notes;
  } finally {
    database.close();
  }
}

const noStorage = (): never => fail('unavailable', ERRORS.noStorage);

/** Reading writes too, so a browser that cannot keep a note says so when the key file is opened. */
export const browserMemory: GuardianMemory = {
  read: (key) => withNote(key, {}).catch(noStorage),
  keep: (key, name, value) => withNote(key, { [name]: value }).catch(noStorage),
};
