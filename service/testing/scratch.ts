import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'rolldown';
import { onTestFinished } from 'vitest';
import { packagePath } from '@tabella/native/package-root';

/** An empty folder that is removed when the test ends. */
export function scratchFolder(parent = tmpdir()) {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'tabella-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Bundles a TypeScript file, and gives a function that runs it as a process that ends with the test at the latest. */
export async function program(source) {
  // Inside the package, so that the bundle finds its dependencies.
  const file = join(scratchFolder(packagePath('node_modules', '.cache')), 'program.mjs');
  await build({
    input: source,
    platform: 'node',
    external: (id) => /^(?!@tabella\/|\w:)[\w@]/.test(id),
    output: { file, format: 'esm', codeSplitting: false },
  });
  return (...args) => {
    const child = spawn(process.execPath, [file, ...args], { stdio: ['pipe', 'pipe', 'inherit'] });
    const closed = once(child, 'close');
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const crash = async () => {
      child.kill('SIGKILL');
      await closed;
    };
    onTestFinished(crash);
    return { child, crash, nextLine: async () => (await lines.next()).value };
  };
}
