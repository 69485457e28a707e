export interface DraftFault {
  /** In the definition, which is also the place in the draft, but for `rules` and `settings`. */
  readonly path: readonly PropertyKey[];
  /** Without a full stop. */
  readonly message: string;
}
