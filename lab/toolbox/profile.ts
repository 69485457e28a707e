/** Where time goes. The toolbox charges its work to a part, so a scheme needs no code for timing. */
export const PARTS = ['products', 'inversion', 'sampling', 'hashing', 'other'] as const;
export type ProfilePart = (typeof PARTS)[number];
export type Profile = Record<ProfilePart, number>;

export const emptyProfile = (): Profile => ({ products: 0, inversion: 0, sampling: 0, hashing: 0, other: 0 });

let open: Profile | undefined;

/** Only the outermost call is charged: the products within an inversion count as inversion. */
export function charged<Args extends unknown[], Result>(
  part: ProfilePart,
  work: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    const profile = open;
    if (!profile) return work(...args);
    open = undefined;
    const start = performance.now();
    const result = work(...args);
    profile[part] += performance.now() - start;
    open = profile;
    return result;
  };
}

/** Adds to `profile` the milliseconds that the toolbox spends within `work`. */
export function profiled<Result>(profile: Profile, work: () => Result): Result {
  open = profile;
  try {
    return work();
  } finally {
    open = undefined;
  }
}
