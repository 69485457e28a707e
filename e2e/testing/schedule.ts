/**
 * An election's times are fixed before it is made, and a busy machine may miss them. If `prepare` fails once its time
 * is up, it runs again with twice as much. It gets that time, and a number for its elections' ids.
 */
export async function aheadOfTime(leadMs, prepare, round = 1) {
  const due = Math.ceil((Date.now() + leadMs) / 1000) * 1000;
  try {
    return await prepare(due, round);
  } catch (error) {
    if (Date.now() < due || round === 4) throw error;
    return aheadOfTime(2 * leadMs, prepare, round + 1);
  }
}
