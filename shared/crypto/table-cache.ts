import { toHex } from './bytes.ts';

interface TableCacheOptions<Table> {
  /** How many powers of one base pay for its table. */
  readonly worthwhileFrom: number;
  /** How many tables are kept. */
  readonly capacity: number;
  readonly build: (base: Uint8Array) => Table;
}

const MAX_COUNTED_BASES = 4096;

function dropOldest(map: Map<string, unknown>, capacity: number): void {
  for (const key of map.keys()) {
    if (map.size <= capacity) return;
    map.delete(key);
  }
}

/** Gives a fixed-base table once a base has been used often enough; `uses` is how many powers are wanted now. */
export function tableCache<Table>(
  options: TableCacheOptions<Table>,
): (base: Uint8Array, uses: number) => Table | undefined {
  const tables = new Map<string, Table>();
  const counts = new Map<string, number>();

  return (base, uses) => {
    const key = toHex(base);
    let table = tables.get(key);
    if (table === undefined) {
      const count = (counts.get(key) ?? 0) + uses;
      if (count < options.worthwhileFrom) {
        dropOldest(counts.set(key, count), MAX_COUNTED_BASES);
        return undefined;
      }
      counts.delete(key);
      table = options.build(base);
    }
    tables.delete(key);
    dropOldest(tables.set(key, table), options.capacity);
    return table;
  };
}
