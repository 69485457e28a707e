/** One election's email: what was ordered, and what became of each letter. It mirrors the store. */
import { serialQueue } from '@tabella/service/queues';
import type { LetterCounts } from '@tabella/shared/api/mail';
import type { LetterState } from '@tabella/shared/api/voters';
import { at } from '@tabella/shared/lists';
import type { Paper, RegisterStore } from '../register-store.ts';

/** An order to write to some voters. A letter is only composed when its turn comes, so no code is stored twice. */
export interface Mailing {
  /** `link` answers a voter who asked for a new card. */
  readonly kind: 'card' | 'reminder' | 'link';
  /** For cards the id of their change, and for reminders their own. */
  readonly about: string;
  readonly language: string;
  readonly at: number;
  readonly voters: readonly string[];
}

export interface Fate {
  readonly state: Exclude<LetterState, 'waiting'>;
  readonly at: number;
  /** How often the mail server has put it off. */
  readonly attempts?: number;
  readonly reason?: string;
}

export interface Letter {
  readonly mailing: Posted;
  readonly position: number;
  readonly voterId: string;
  fate: Fate | undefined;
}

export interface Posted extends Omit<Mailing, 'voters'> {
  readonly number: number;
  readonly letters: Letter[];
  /** Those that are waiting or retrying, next in turn first. */
  readonly open: Set<Letter>;
}

const MINUTE_MS = 60_000;
/** A moment for a hiccup, minutes for greylisting, hours for a full mailbox. After the last, the letter has failed. */
export const RETRY_AFTER_MS = [0.05, 1, 5, 15, 60, 240, 720].map((minutes) => minutes * MINUTE_MS);

export const stateOf = ({ fate }: Letter): LetterState => fate?.state ?? 'waiting';

export function countLetters(letters: Iterable<Letter>): LetterCounts {
  const counts = { waiting: 0, retrying: 0, sent: 0, outbox: 0, failed: 0, dropped: 0 };
  for (const letter of letters) counts[stateOf(letter)]++;
  return counts;
}

const dueAt = ({ fate }: Letter): number => (fate ? fate.at + (RETRY_AFTER_MS[(fate.attempts ?? 0) - 1] ?? 0) : 0);

export class Postbag {
  readonly #store: RegisterStore;
  readonly #mailings: Posted[] = [];
  readonly #unfinished = new Set<Posted>();
  readonly #cardLetters = new Map<string, Letter>();
  readonly #links = new Map<string, { count: number; at: number }>();
  readonly #inTurn = serialQueue();
  #allowsRequests: boolean;

  constructor(store: RegisterStore) {
    this.#store = store;
    for (const { value } of store.readPapers('mailing')) this.#list(value as Mailing);
    for (const { key, value } of store.readPapers('fate'))
      this.#note(at(at(this.#mailings, key[1]).letters, key[2]), value as Fate);
    this.#allowsRequests = store.readPapers('requests')[0]?.value === true;
  }

  get mailings(): readonly Posted[] {
    return this.#mailings;
  }

  get unfinished(): Posted[] {
    return [...this.#unfinished];
  }

  /** Whether voters may ask for a new card themselves. */
  get allowsRequests(): boolean {
    return this.#allowsRequests;
  }

  async allowRequests(allowed: boolean): Promise<void> {
    await this.#store.writePapers([{ key: ['requests', 0, 0], value: allowed }]);
    this.#allowsRequests = allowed;
  }

  /** The last one with the voter's card of this change. */
  cardLetter(voterId: string, change: string | undefined): Letter | undefined {
    const letter = this.#cardLetters.get(voterId);
    return letter?.mailing.about === change ? letter : undefined;
  }

  /** How many links the voter was sent since their last card, and when the last. */
  linksTo(voterId: string): { count: number; at: number } | undefined {
    return this.#links.get(voterId);
  }

  /** `decide` sees every earlier order. An order to nobody costs the same write, so that its time tells nothing. */
  order(decide: () => Mailing): Promise<void> {
    return this.#inTurn(async () => {
      const mailing = decide();
      const toNobody = mailing.voters.length === 0;
      const key: Paper['key'] = toNobody ? ['nothing', 0, 0] : ['mailing', this.#mailings.length, 0];
      await this.#store.writePapers([{ key, value: mailing }]);
      if (!toNobody) this.#list(mailing);
    });
  }

  /** Short mailings go first, so that a lost card never waits behind thousands. */
  next(now: number, may: (mailing: Posted) => boolean): Letter | undefined {
    for (const { open } of this.unfinished.filter(may).sort((left, right) => left.open.size - right.open.size)) {
      for (const letter of open) if (dueAt(letter) <= now) return letter;
    }
    return undefined;
  }

  /** Lets the others go first, in case it is this very letter that breaks the connection. */
  putBack(letter: Letter): void {
    if (letter.mailing.open.delete(letter)) letter.mailing.open.add(letter);
  }

  record(letter: Letter, fate: Fate): Promise<void> {
    // An official may have stopped it while the mail server was making up its mind.
    return this.#write(() => (fate.state === 'retrying' && !letter.mailing.open.has(letter) ? [] : [letter]), fate);
  }

  giveUp(reason: string, now: number): Promise<void> {
    return this.#write(() => this.unfinished.flatMap(({ open }) => [...open]), { state: 'failed', at: now, reason });
  }

  #write(choose: () => Letter[], value: Fate): Promise<void> {
    return this.#inTurn(async () => {
      const letters = choose();
      await this.#store.writePapers(
        letters.map(({ mailing, position }) => ({ key: ['fate', mailing.number, position], value })),
      );
      for (const letter of letters) this.#note(letter, value);
    });
  }

  #list({ voters, ...rest }: Mailing): void {
    const mailing: Posted = { ...rest, number: this.#mailings.length, letters: [], open: new Set() };
    voters.forEach((voterId, position) => {
      const letter = { mailing, position, voterId, fate: undefined };
      mailing.letters.push(letter);
      mailing.open.add(letter);
      if (mailing.kind === 'link')
        this.#links.set(voterId, { count: (this.#links.get(voterId)?.count ?? 0) + 1, at: mailing.at });
      if (mailing.kind !== 'card') return;
      this.#cardLetters.set(voterId, letter);
      this.#links.delete(voterId);
    });
    this.#mailings.push(mailing);
    this.#unfinished.add(mailing);
  }

  #note(letter: Letter, fate: Fate): void {
    const { mailing } = letter;
    letter.fate = fate;
    mailing.open.delete(letter);
    if (fate.state === 'retrying') mailing.open.add(letter);
    if (mailing.open.size === 0) this.#unfinished.delete(mailing);
  }
}
