/** The little that a guardian remembers between visits. None of it is secret. */

/** By name. */
export type Notes = Readonly<Record<string, string>>;

/** Notes are kept for each key, which is named by its fingerprint. */
export interface GuardianMemory {
  read(key: string): Promise<Notes>;
  /**
   * Gives all of the key's notes, once this one is durable. A note is never changed: of two pages that write one name
   * at the same time, both get the first one's value.
   */
  keep(key: string, name: string, value: string): Promise<Notes>;
}

/** Lasts as long as the object does. */
export function transientMemory(): GuardianMemory {
  const kept = new Map<string, Notes>();
  const read = async (key: string): Promise<Notes> => kept.get(key) ?? {};
  return {
    read,
    keep(key, name, value) {
      kept.set(key, { [name]: value, ...kept.get(key) });
      return read(key);
    },
  };
}
