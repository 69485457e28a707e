/** One official's editing of a draft. Each change is noted in the tab at once, and on the server soon after. */
import * as z from 'zod';
import type { Client } from '@tabella/shared/api/client';
import { DRAFT_ROUTES, type SavedDraft } from '@tabella/shared/api/drafts';
import { attempt } from '@tabella/shared/crypto/attempt';
import { Draft } from '@tabella/shared/drafts/draft';
import { messageOf, refuse, RefusedError, type Refusal } from '@tabella/shared/refusal';
import { newRevision } from '../parts/ids.ts';

const PAUSE_MS = 500;
const RETRY_MS = 5000;
const MAX_UNANSWERED = 500;

const Unsaved = z.object({ content: Draft, after: z.array(z.string()).min(1) });
type TabStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

export interface DraftView {
  readonly content: Draft;
  readonly saved: boolean;
  /** Why the last save failed. */
  readonly refusal: Refusal | undefined;
}

export const isOvertaken = (refusal: Refusal | undefined): boolean =>
  refusal?.refused === 'conflict' || refusal?.refused === 'not-found';

export class DraftSession {
  readonly id: string;
  readonly #call: Client;
  readonly #storage: TabStorage;
  readonly #listeners = new Set<() => void>();
  #view: DraftView;
  /** The last revision that the server confirmed, then each that was sent since. */
  #after: string[];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #saving: Promise<unknown> = Promise.resolve();

  constructor({ id, revision, content }: SavedDraft, call: Client, storage: TabStorage) {
    this.id = id;
    this.#call = call;
    this.#storage = storage;
    const unsaved = attempt(() => Unsaved.parse(JSON.parse(storage.getItem(this.#key) ?? '')));
    const differs = unsaved && JSON.stringify(unsaved.content) !== JSON.stringify(content);
    this.#after = differs ? unsaved.after : [revision];
    this.#view = { content: differs ? unsaved.content : content, saved: !differs, refusal: undefined };
    this.#show({});
  }

  get #key(): string {
    return `tabella.draft.${this.id}`;
  }

  readonly view = (): DraftView => this.#view;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** `edit` changes a copy. */
  readonly change = (edit: (draft: Draft) => void): void => {
    const content = structuredClone(this.#view.content);
    edit(content);
    this.#show({ content, saved: false });
    if (!isOvertaken(this.#view.refusal)) this.#saveAfter(PAUSE_MS);
  };

  /** Gives the revision under which the server now holds what the official sees, or throws why it does not. */
  save(): Promise<string> {
    clearTimeout(this.#timer);
    const saving = this.#saving.then(() => this.#send());
    this.#saving = saving.catch(() => undefined);
    return saving;
  }

  /** Gives up what was not saved. */
  discard(): void {
    clearTimeout(this.#timer);
    this.#show({ saved: true, refusal: undefined });
  }

  #saveAfter(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.save().catch(() => undefined), milliseconds);
  }

  async #send(): Promise<string> {
    while (!this.#view.saved) {
      const [{ content }, after, revision] = [this.#view, this.#after, newRevision()];
      // Should a very long outage make it forget one that did arrive, that shows as a conflict, and nothing is lost.
      this.#after = [...after.slice(0, MAX_UNANSWERED), revision];
      this.#show({});
      try {
        await this.#call(DRAFT_ROUTES.save, { draft: this.id }, { revision, after, content });
      } catch (error) {
        const refusal = error instanceof RefusedError ? error.refusal : refuse('internal', messageOf(error));
        if (['unavailable', 'internal', 'rate-limited'].includes(refusal.refused)) this.#saveAfter(RETRY_MS);
        this.#show({ refusal });
        throw error;
      }
      this.#after = [revision];
      this.#show({ saved: this.#view.saved || this.#view.content === content, refusal: undefined });
    }
    return this.#after[0] ?? '';
  }

  #show(change: Partial<DraftView>): void {
    const { content, saved } = (this.#view = { ...this.#view, ...change });
    // Where the tab has no room, the page's warning before it is left is all that remains.
    attempt(() =>
      saved
        ? this.#storage.removeItem(this.#key)
        : this.#storage.setItem(this.#key, JSON.stringify({ content, after: this.#after })),
    );
    for (const listener of this.#listeners) listener();
  }
}
