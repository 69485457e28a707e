/** The page's side of the worker. A browser cannot check a worker's file against a hash, so its code is in the page's. */
import { proxy, wrap, type Remote } from 'comlink';
import { attempt } from '@tabella/shared/crypto/attempt';
import { storagePrefix, type DeviceStorage } from '@tabella/shared/voting/device-store';
import type { BoothCalls } from './booth.worker.ts';
import BoothWorker from './booth.worker.ts?worker&inline';
import { collectEntropy } from './entropy.ts';
import type { Failure } from './failure.ts';

export type Booth = Remote<BoothCalls>;

/** Settles once the worker has loaded all its code. The proxy is wrapped, or `await` would call `then` on it. */
export function openBooth(): Promise<{ booth: Booth } | Failure> {
  const worker = new BoothWorker();
  return new Promise((resolve) => {
    const booth = wrap<BoothCalls>(worker);
    collectEntropy(window, (seed) => void booth.reseed(seed));
    worker.addEventListener('message', () => resolve({ booth }), { once: true });
    worker.addEventListener('error', (event) =>
      resolve({ cause: 'internal', detail: event.message || 'The worker did not start.' }),
    );
  });
}

/** Workers have no `localStorage` of their own. What they put here is locked under the start code. */
export const deviceStorage = proxy<DeviceStorage>({
  get: async (key) => localStorage.getItem(key),
  set: async (key, value) => localStorage.setItem(key, value),
  remove: async (key) => localStorage.removeItem(key),
});

function keptBallots(electionId: string): string[] {
  return attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(storagePrefix(electionId)))) ?? [];
}

export const hasUnfinishedVote = (electionId: string): boolean => keptBallots(electionId).length > 0;

/** After the close, what is left is of cards that were replaced, or that finished elsewhere or never. */
export function forgetUnfinishedVotes(electionId: string): void {
  for (const key of keptBallots(electionId)) localStorage.removeItem(key);
}

export function canStore(): boolean {
  try {
    localStorage.setItem('tabella.probe', '');
    localStorage.removeItem('tabella.probe');
    return true;
  } catch {
    return false;
  }
}

let unsaved = 0;
const askBeforeLeaving = (event: BeforeUnloadEvent): void => event.preventDefault();

function countUnsaved(change: number): void {
  unsaved += change;
  document.documentElement.toggleAttribute('data-saving', unsaved > 0);
  if (unsaved > 0) addEventListener('beforeunload', askBeforeLeaving);
  else removeEventListener('beforeunload', askBeforeLeaving);
}

/** The page never waits for the worker to store something, so the browser asks before it is left in that moment. */
export function inBackground(saving: Promise<unknown>): void {
  countUnsaved(1);
  void saving.finally(() => countUnsaved(-1));
}
