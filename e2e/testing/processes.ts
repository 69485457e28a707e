import { spawn } from 'node:child_process';
import { vi } from 'vitest';
import { packagePath } from '@tabella/native/package-root';

/** Retries until `check` no longer throws. The limit only ends a hung test. */
export const eventually = (check, interval = 200) => vi.waitFor(check, { timeout: 200_000, interval });

/** This environment without any of Tabella's settings, so that a test reaches nothing but what it set up. */
export function plainEnv() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(DATABASE_|PG|COMPOSE_|TABELLA_(?!BACKEND$))/.test(name)),
  );
}

/** Starts a program. `ended` gives its exit status, once everything that shares its output has ended too. */
export function launch([program, ...args], options = {}) {
  const child = spawn(program, args, { env: plainEnv(), stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const said = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (chunk) => (said[stream] += chunk));
  let over = false;
  const ended = new Promise((resolve) => {
    child.once('error', (error) => (said.stderr += error.message));
    child.once('close', (status) => {
      over = true;
      resolve({ status, ...said });
    });
  });

  return {
    pid: child.pid,
    said,
    ended,
    /** Like `eventually`, but fails at once, with what the program said, if it ends first. */
    async until(check, interval) {
      const outcome = await eventually(async () => {
        const endedBefore = over;
        try {
          return { value: await check() };
        } catch (error) {
          if (!endedBefore) throw error;
        }
      }, interval);
      if (!outcome) throw new Error(`${[program, ...args].join(' ')} has ended:\n${said.stdout}${said.stderr}`);
      return outcome.value;
    },
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}

export const tabella = (...args) => launch([process.execPath, packagePath('scripts', 'tabella.mjs'), ...args]);
