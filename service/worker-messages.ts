import type { ElectionSetup } from '@tabella/shared/election/election';
import type { TaskName } from '@tabella/shared/protocol/tasks';

/** An election's set-up is longer than most tasks, so a thread gets it only when it asks. */
export interface WorkRequest {
  readonly name: TaskName;
  readonly input: object;
  readonly election?: { readonly fingerprint: string; readonly setup?: ElectionSetup };
}

export type WorkReply = { readonly output: unknown } | 'needs-setup';

/** Copying onions between threads would cost a third as much as peeling them, so these bytes change hands instead. */
const HANDED_OVER: Partial<Record<TaskName, Record<'input' | 'output', string>>> = {
  peelOnions: { input: 'onions', output: 'peeled' },
};

export function buffersToHandOver(name: TaskName, side: 'input' | 'output', value: unknown): ArrayBuffer[] {
  const key = HANDED_OVER[name]?.[side];
  const bytes = key && (value as Record<string, Uint8Array<ArrayBuffer>>)[key];
  return bytes ? [bytes.buffer] : [];
}
