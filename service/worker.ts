// The entry point of a worker thread.
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { backend } from '@tabella/native/backend';
import { systemRandom } from '@tabella/shared/crypto/random';
import type { ElectionSetup } from '@tabella/shared/election/election';
import { runTask, type TaskInput, type TaskName } from '@tabella/shared/protocol/tasks';
import { buffersToHandOver, type WorkReply, type WorkRequest } from './worker-messages.ts';

const MAX_SETUPS = 32;
const setups = new Map<string, ElectionSetup>();

export default function work({ name, input, election }: WorkRequest): WorkReply | ReturnType<typeof move> {
  if (election?.setup) {
    if (setups.size >= MAX_SETUPS) setups.clear();
    setups.set(election.fingerprint, election.setup);
  }
  const setup = election && setups.get(election.fingerprint);
  if (election && !setup) return 'needs-setup';
  const whole = { ...input, ...(election && { election: { fingerprint: election.fingerprint, setup } }) };
  const output = runTask(name, whole as TaskInput<TaskName>, { backend, random: systemRandom });
  return move({ [valueSymbol]: { output }, [transferableSymbol]: buffersToHandOver(name, 'output', output) });
}
