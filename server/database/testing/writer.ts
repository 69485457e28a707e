// Commits numbered rows until it is killed, and prints each number once its commit has returned.
import { connectDatabase } from '../connect.ts';
import { migrations } from './notes.ts';

const { db } = await connectDatabase({ folder: process.argv[2], migrations });
for (let id = 1; ; id++) {
  await db.insertInto('notes').values({ id }).execute();
  console.log(id);
}
