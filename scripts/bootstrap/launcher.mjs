import { readFileSync } from 'node:fs';

const LOOK_EVERY_MS = 500;

/** This process's parent and, where that is the shell that npm puts in between, the shell's parent too. */
function lineage() {
  try {
    const stat = readFileSync(`/proc/${process.ppid}/stat`, 'utf8');
    return `${process.ppid} ${/^\d+ \((?:sh|dash)\) \S (\d+)/.exec(stat)?.[1]}`;
  } catch {
    return String(process.ppid);
  }
}

/** A signal that is sent to npm alone ends npm and at most its shell, and would leave every party running unseen. */
export function endWithNpm() {
  if (process.env.npm_lifecycle_event !== 'start') return;
  const first = lineage();
  const watch = setInterval(() => {
    if (lineage() === first) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, LOOK_EVERY_MS).unref();
}
