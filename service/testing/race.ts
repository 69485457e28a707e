import { join } from 'node:path';
import { program } from './scratch.ts';

/** Lets several processes go for the same lock or secret at once. */
export async function race(count, wanted, path) {
  const start = await program(join(import.meta.dirname, 'contender.ts'));
  const contenders = Array.from({ length: count }, () => start(wanted, path));
  await Promise.all(contenders.map(({ nextLine }) => nextLine()));
  for (const { child } of contenders) child.stdin.write('go\n');
  return { contenders, answers: await Promise.all(contenders.map(({ nextLine }) => nextLine())) };
}
