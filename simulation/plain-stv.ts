/** Scottish STV on a table of papers, to check Tabella's count against. It imports nothing. */
const ONE = 100_000;

/** Gives each stage's totals in hundred-thousandths. It stops where a lot would have to be drawn. */
export function plainStv(candidates, rankings, seats) {
  const papers = rankings
    .filter((ranking) => ranking.length > 0)
    .map((ranking) => ({ ranking, value: ONE, with: ranking[0] }));
  const quota = (Math.floor(papers.length / (seats + 1)) + 1) * ONE;
  const [winners, out, transferred, stages] = [[], new Set(), new Set(), []];
  const pileOf = (id) => papers.filter((paper) => paper.with === id);
  const total = (id) => (transferred.has(id) ? quota : pileOf(id).reduce((all, { value }) => all + value, 0));
  const isContinuing = (id) => !winners.includes(id) && !out.has(id);
  const isRanked = (id) => papers.some(({ ranking }) => ranking.includes(id));

  /** Going back through the stages, until one is left. */
  function extreme(among, pick) {
    for (const stage of stages.toReversed()) {
      const votesOf = (id) => stage[candidates.indexOf(id)];
      const mark = pick(...among.map(votesOf));
      among = among.filter((id) => votesOf(id) === mark);
    }
    return among.length === 1 ? among[0] : undefined;
  }

  for (;;) {
    stages.push(candidates.map(total));
    winners.push(...candidates.filter((id) => isContinuing(id) && total(id) >= quota));
    const continuing = candidates.filter(isContinuing);
    if (winners.length < seats && continuing.length <= seats - winners.length)
      winners.push(...continuing.filter(isRanked));
    if (winners.length === seats || !candidates.filter(isContinuing).some(isRanked)) break;

    const withSurplus = winners.filter((id) => total(id) > quota);
    const next =
      withSurplus.length > 0
        ? extreme(withSurplus, Math.max)
        : (continuing.find((id) => !isRanked(id)) ?? extreme(continuing, Math.min));
    if (next === undefined) break;
    const [held, pile] = [total(next), pileOf(next)];
    if (withSurplus.length > 0) {
      for (const paper of pile) paper.value = Number((BigInt(held - quota) * BigInt(paper.value)) / BigInt(held));
      transferred.add(next);
    } else out.add(next);
    for (const paper of pile) paper.with = paper.ranking.find(isContinuing);
  }
  return { valid: papers.length, quota: quota / ONE, stages, winners: winners.toSorted() };
}
