import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

type Ending = () => Promise<void> | void;

/** Runs `work` with an empty folder. Afterwards, and on Ctrl-C, whatever it deferred is ended and the folder removed. */
export async function inScratchFolder<T>(
  work: (folder: string, defer: (ending: Ending) => void) => Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'tabella-'));
  const endings: Ending[] = [() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })];
  let cleaning: Promise<void> | undefined;
  const cleanUp = (): Promise<void> =>
    (cleaning ??= (async () => {
      for (const end of endings.toReversed()) await end();
    })());
  const interrupted = (): void => void cleanUp().finally(() => process.exit(130));

  process.once('SIGINT', interrupted).once('SIGTERM', interrupted);
  try {
    return await work(folder, (ending) => endings.push(ending));
  } finally {
    await cleanUp();
    process.off('SIGINT', interrupted).off('SIGTERM', interrupted);
  }
}
