import { messageOf, RefusedError } from '@tabella/shared/refusal';

export const EXIT = { done: 0, refused: 1, usage: 2 } as const;

export interface Report {
  readonly ok: boolean;
  /** Printed with `--json`. Scripts rely on its keys. */
  readonly json: object;
  /** Printed otherwise. */
  readonly text: string;
}

export class UsageError extends Error {}

/** Users' text must not steer the terminal. */
export function printable(text: string): string {
  // eslint-disable-next-line no-control-regex -- finding them is the point
  return text.replace(/[\u0000-\u0008\u000b-\u001f\u007f-\u009f]/g, '\ufffd');
}

/** A command to paste, whose paths may hold spaces. Double quotes serve on Windows too. */
export function commandLine(...words: string[]): string {
  return words.map((word) => (/[\s&;'()<>|]/.test(word) ? `"${word}"` : word)).join(' ');
}

export function progress(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/**
 * Runs a command and prints its report. With `--json`, standard output is one object even on failure: `empty` gives
 * the command's keys for that case, and `error` is added.
 */
export async function runCommand(
  options: { json?: boolean },
  empty: (message: string) => object,
  command: () => Report | Promise<Report>,
): Promise<void> {
  try {
    const report = await command();
    process.stdout.write(`${options.json ? JSON.stringify(report.json) : printable(report.text)}\n`);
    process.exitCode = report.ok ? EXIT.done : EXIT.refused;
  } catch (error) {
    if (options.json)
      process.stdout.write(`${JSON.stringify({ ...empty(messageOf(error)), error: messageOf(error) })}\n`);
    reportError(error);
  }
}

export function reportError(error: unknown): void {
  const expected = error instanceof RefusedError || error instanceof UsageError || isSystemError(error);
  progress(expected || !(error instanceof Error) ? messageOf(error) : (error.stack ?? error.message));
  process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.refused;
}

function isSystemError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}
