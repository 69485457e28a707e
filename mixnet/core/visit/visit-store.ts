import { MemoryStore } from '@tabella/shared/party/memory-store';
import type { KeyHistory } from './key-history.ts';

/** Only the consents outlast a visit. Among them is which small lists the guardian has helped to open. */
export class VisitStore extends MemoryStore {
  readonly #history: KeyHistory;
  readonly #forThisVisit: string;

  /** The consent `forThisVisit` is asked for again the next time. */
  constructor(history: KeyHistory, forThisVisit: string) {
    super();
    this.#history = history;
    this.#forThisVisit = forThisVisit;
  }

  override async write<T>(action: () => T): Promise<T> {
    const result = await super.write(action);
    const kept = new Set([this.#forThisVisit, ...this.#history.consents]);
    for (const subject of this.table<string, string>('consents').getKeys()) {
      if (!kept.has(subject)) await this.#history.keepConsent(subject);
    }
    return result;
  }
}
