/** A party's store that lasts as long as the object does. */
import { at, compareText } from '../lists.ts';
import type { NamedBlob } from '../tasks/blobs.ts';
import type { Files, StoreKey, KeyRange, PartyStore, Table } from './store.ts';

const itemsOf = (key: StoreKey): (string | number)[] => (Array.isArray(key) ? key : [key]);

function compareKeys(left: StoreKey, right: StoreKey): number {
  const [lefts, rights] = [itemsOf(left), itemsOf(right)];
  const index = lefts.findIndex((item, position) => item !== rights[position]);
  if (index < 0 || index >= rights.length) return lefts.length - rights.length;
  const [one, other] = [at(lefts, index), at(rights, index)];
  if (typeof one === 'string') return typeof other === 'string' ? compareText(one, other) : 1;
  return typeof other === 'number' ? one - other : -1;
}

/** Values are copied on the way in and out, as a database copies them. */
class MemoryTable<Value, K extends StoreKey> implements Table<Value, K> {
  readonly #rows = new Map<string, { key: K; value: Value }>();
  readonly #onChange: (undo: () => void) => void;

  constructor(onChange: (undo: () => void) => void) {
    this.#onChange = onChange;
  }

  get(key: K): Value | undefined {
    const value = this.#rows.get(JSON.stringify(key))?.value;
    return typeof value === 'object' ? structuredClone(value) : value;
  }

  doesExist(key: K): boolean {
    return this.#rows.has(JSON.stringify(key));
  }

  getKeys(range?: KeyRange): K[] {
    return this.getRange(range).map(({ key }) => key);
  }

  getRange({ start, end, limit }: KeyRange = {}): { key: K; value: Value }[] {
    const rows = [...this.#rows.values()]
      .filter(({ key }) => start === undefined || compareKeys(key, start) >= 0)
      .filter(({ key }) => end === undefined || compareKeys(key, end) < 0)
      .sort((left, right) => compareKeys(left.key, right.key));
    return structuredClone(rows.slice(0, limit));
  }

  putSync(key: K, value: Value): void {
    this.#rows.set(this.#changing(key), structuredClone({ key, value }));
  }

  removeSync(key: K): void {
    this.#rows.delete(this.#changing(key));
  }

  #changing(key: K): string {
    const name = JSON.stringify(key);
    const before = this.#rows.get(name);
    this.#onChange(() => (before ? this.#rows.set(name, before) : this.#rows.delete(name)));
    return name;
  }
}

class MemoryFiles implements Files {
  readonly #contents = new Map<string, Uint8Array>();

  locate(path: string): string {
    return path;
  }

  exists(path: string): boolean {
    return this.#contents.has(path) || this.#within(path).length > 0;
  }

  list(folder: string): string[] {
    return [...new Set(this.#within(folder).map((path) => at(path.slice(folder.length + 1).split('/'), 0)))];
  }

  read(path: string): Uint8Array | undefined {
    return this.#contents.get(path)?.slice();
  }

  readAt(path: string, position: number, length: number): Uint8Array {
    return this.#contents.get(path)?.slice(position, position + length) ?? new Uint8Array();
  }

  replace(path: string, content: Uint8Array): void {
    this.#contents.set(path, new Uint8Array(content));
  }

  async writeAt(path: string, pieces: readonly { position: number; bytes: Uint8Array }[]): Promise<void> {
    const before = this.#contents.get(path) ?? new Uint8Array();
    const length = pieces.reduce((most, { position, bytes }) => Math.max(most, position + bytes.length), before.length);
    const content = new Uint8Array(length);
    content.set(before);
    for (const { position, bytes } of pieces) content.set(bytes, position);
    this.#contents.set(path, content);
  }

  fillWithZeros(path: string): void {
    this.#contents.get(path)?.fill(0);
  }

  remove(path: string): void {
    for (const each of [path, ...this.#within(path)]) this.#contents.delete(each);
  }

  #within(folder: string): string[] {
    return [...this.#contents.keys()].filter((path) => path.startsWith(`${folder}/`));
  }
}

export class MemoryStore implements PartyStore {
  readonly files: Files = new MemoryFiles();
  readonly #tables = new Map<string, Table<unknown, StoreKey>>();
  /** Of the transaction that is under way. */
  #undoLog: (() => void)[] | undefined;

  table<Value, K extends StoreKey>(name: string): Table<Value, K> {
    const table = this.#tables.get(name) ?? new MemoryTable((undo) => this.#undoLog?.push(undo));
    this.#tables.set(name, table);
    return table as Table<Value, K>;
  }

  async write<T>(action: () => T): Promise<T> {
    const undoLog: (() => void)[] = (this.#undoLog = []);
    try {
      return action();
    } catch (error) {
      for (const undo of undoLog.reverse()) undo();
      throw error;
    } finally {
      this.#undoLog = undefined;
    }
  }

  async readBlob(name: string): Promise<Uint8Array | undefined> {
    return this.files.read(`blobs/${name}`);
  }

  streamBlob(name: string): Uint8Array[] | undefined {
    const content = this.files.read(`blobs/${name}`);
    return content && [content];
  }

  async writeBlob({ name, content }: NamedBlob): Promise<void> {
    this.files.replace(`blobs/${name}`, content);
  }
}
