import { execFile } from 'node:child_process';
import { packagePath } from '@tabella/native/package-root';

/** Runs a command with `--json` to its end. */
export function tabellaJson(args, env = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env } };
    execFile(
      process.execPath,
      [packagePath('scripts', 'tabella.mjs'), ...args, '--json'],
      options,
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, json: JSON.parse(stdout), stderr }),
    );
  });
}
