/** What must hold of an election that has ended, whatever faults it met. */
import { IntendedVotes } from '@tabella/cli/simulate/intent';

function* lostOrDoubledVotes({ election, finalised, entries, report, lists }) {
  const intent = new IntendedVotes(election.definition);
  for (const card of election.cards) {
    const votes = finalised.filter((vote) => vote.card === card);
    const trackers = new Set(votes.map(({ receipt }) => receipt.tracker));
    if (trackers.size > 1 && !election.manifest.voteAgain) yield `The card ${card.id} cast two ballots.`;
    intent.add(card, votes.toSorted((left, right) => left.receipt.index - right.receipt.index).at(-1)?.choices);
  }
  for (const { receipt } of finalised) {
    const copies = entries.filter((entry) => entry === receipt.entry).length;
    if (copies !== 1 || entries[receipt.index] !== receipt.entry)
      yield `The finalised ballot of entry ${receipt.index} is on the board ${copies} times, or elsewhere.`;
  }
  const cards = new Set(finalised.map(({ card }) => card)).size;
  const receipts = new Set(finalised.map(({ receipt }) => receipt.tracker)).size;
  if (report.superseded < receipts - cards) yield `Only ${report.superseded} ballots are said to be superseded.`;
  if (report.result && !intent.matches(report.result, lists))
    yield 'The ballots that were counted are not those that were finalised.';
}

/** The record names a guardian that was passed over as absent. That must be true of it, and nothing else may be said of anyone. */
function* falseBlame({ finalised, passedOver, report, outages }) {
  function wasAbsent(id) {
    const { from, to } = passedOver.get(id) ?? {};
    const own = outages
      .filter((outage) => outage.to >= from && outage.from <= to)
      .filter(
        // With the server's clock far off, no guardian takes its calls.
        (outage) => outage.id === id || (outage.id === 'server' && outage.cause.startsWith('steps')),
      );
    // One lost message is no absence.
    return own.length > 1 || own.some((outage) => outage.to > outage.from);
  }
  for (const { party, message } of report.blamed)
    if (!message.includes('passed it over, as absent') || !wasAbsent(party))
      yield `The record blames ${party}: ${message}`;
  for (const party of finalised.flatMap(({ wrong }) => wrong)) yield `A voter's device blames ${party}.`;
}

export function failuresIn(evidence) {
  return [
    ...evidence.report.failures.map(({ message }) => `The record does not verify. ${message}`),
    ...lostOrDoubledVotes(evidence),
    ...falseBlame(evidence),
  ];
}
