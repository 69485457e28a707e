/** Theorem 1 of Boyen, Haines and Müller. `tripWires` are those of one honest auditor. */

/** The greatest probability that changing more than `k` votes goes unnoticed: C(N, k+1) / C(N+T, k+1). */
export function escapeBound(ballots: number, tripWires: number, k: number): number {
  if (k >= ballots) return 0;
  let probability = 1;
  for (let drawn = 0; drawn <= k && probability > 0; drawn++) {
    probability *= (ballots - drawn) / (ballots + tripWires - drawn);
  }
  return probability;
}

/** The fewest changed votes that go unnoticed with a probability of at most `risk`. Undefined if not even all do. */
export function changesCaught(ballots: number, tripWires: number, risk: number): number | undefined {
  let probability = 1;
  for (let drawn = 0; drawn < ballots; drawn++) {
    probability *= (ballots - drawn) / (ballots + tripWires - drawn);
    if (probability <= risk) return drawn + 1;
  }
  return undefined;
}
