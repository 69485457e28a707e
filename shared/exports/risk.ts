/** What trip wires leave open about one contest, if one auditor is honest. */
export interface Risk {
  readonly contest: string;
  readonly ballots: number;
  readonly tripWires: number;
  /** It takes at least so many changed ballots to change the outcome. */
  readonly margin: number;
  /** The greatest probability that changing that many went unnoticed. */
  readonly unnoticed: number;
  /** The fewest changed ballots that are noticed 99 times in 100. Null if not even all of them are. */
  readonly caught: number | null;
}

/** Rounded up, to two digits, so that it stays a bound. Below one in a billion, it is that. */
export function chanceForPeople(probability: number): number {
  const floored = Math.max(probability, 1e-9);
  const unit = 10 ** (Math.floor(Math.log10(floored)) - 1);
  return Math.min(1, Number((Math.ceil(floored / unit - 1e-9) * unit).toPrecision(2)));
}
