import { canonicalJson } from '@tabella/shared/canonical-json';
import { marksOf, type Choice, type Contest } from '@tabella/shared/contests/contest';
import { contestsOfStyle, type Definition } from '@tabella/shared/election/definition';
import { computeResult, type Electorate, type OpenedList, type Result } from '@tabella/shared/election/result';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { traitsOf } from '@tabella/shared/format/schemes';
import { CURRENT_VERSION } from '@tabella/shared/format/version';
import { weighingOf, type Weighing } from '@tabella/shared/format/weighing';
import { at, range } from '@tabella/shared/lists';
import { accepted } from '@tabella/shared/refusal';
import { poolUnits } from '@tabella/shared/tally/shuffle/pools';
import { plainTotals, type WeightedVote } from '@tabella/shared/tally/sum/plain-totals';

/** Every ballot with its list, in an order that does not depend on the mix, and the totals of each summed list. */
function inventory(lists: readonly OpenedList[]): string {
  const lines = lists.flatMap(({ contest, unit, pool, sums, ballots }) =>
    (sums ? [sums] : ballots).map((opened) => canonicalJson([contest, pool ?? unit, opened ?? null])),
  );
  return lines.sort().join('\n');
}

type Opening = (contest: Contest, votes: readonly WeightedVote[]) => Pick<OpenedList, 'ballots' | 'sums'>;

const OPENINGS: Record<Weighing, Opening> = {
  none: (_, votes) => ({ ballots: votes.map(({ marks }) => marks) }),
  copies: (_, votes) => ({ ballots: votes.flatMap(({ marks, weight }) => range(weight).map(() => marks)) }),
  sums: (contest, votes) => ({ ballots: [], sums: plainTotals(contest, votes) }),
};

/** What the simulated voters meant, kept in the clear beside the election. */
export class IntendedVotes {
  #terms: Definition & { readonly weights?: object };
  /** By contest and unit. */
  readonly #votes = new Map<string, WeightedVote[]>();
  readonly #electorates = new Map<string, Required<Omit<Electorate, 'paper' | 'struckOff'>>>();
  #ballots = 0;

  constructor(definition: Definition) {
    this.#terms = definition;
  }

  /** Without choices, the card cast no ballot. */
  add(card: PrintedCard, choices: readonly Choice[] | undefined): void {
    const { style, unit, weight = 1 } = card;
    if (card.weight !== undefined && !this.#terms.weights) this.#terms = { ...this.#terms, weights: {} };
    const [before, voted] = [this.#electorates.get(`${style} ${unit}`), choices ? 1 : 0];
    const added = ({ cards = 0, voted: earlier = 0 }: { cards?: number; voted?: number } = {}, times = 1) => ({
      cards: cards + times,
      voted: earlier + times * voted,
    });
    this.#electorates.set(`${style} ${unit}`, { style, unit, ...added(before), weight: added(before?.weight, weight) });
    if (!choices) return;
    this.#ballots++;
    contestsOfStyle(this.#terms, style).forEach((contest, index) => {
      const key = `${contest.id} ${this.#terms.reportByUnit ? unit : null}`;
      const votes = this.#votes.get(key) ?? [];
      votes.push({ marks: accepted(marksOf(contest, at(choices, index))), weight });
      this.#votes.set(key, votes);
    });
  }

  get #pooledLists(): OpenedList[] {
    const terms = this.#terms;
    const units = terms.reportByUnit ? terms.units.map(({ id }) => id) : [null];
    const minimum = traitsOf(terms).poolsUnits ? terms.minimumListSize : 1;
    return terms.contests.flatMap((contest) => {
      const weighing = weighingOf(terms, contest);
      const own = units.map((unit) => ({ unit, ballots: this.#votes.get(`${contest.id} ${unit}`) ?? [] }));
      const weightOf = ({ weight }: WeightedVote): number => (weighing === 'none' || terms.exactTotals ? 1 : weight);
      return poolUnits(own, minimum, weightOf).map((pooled) => ({
        ...pooled,
        contest: contest.id,
        ...OPENINGS[weighing](contest, pooled.ballots),
      }));
    });
  }

  get result(): Result {
    const tally = {
      ballots: this.#ballots,
      lists: this.#pooledLists,
      electorates: [...this.#electorates.values()],
    };
    return computeResult(this.#terms, { ...tally, version: CURRENT_VERSION, rulings: [] });
  }

  gives(result: Result): boolean {
    return canonicalJson(this.result) === canonicalJson(result);
  }

  /** Both the decrypted ballots, one by one, and the result. */
  matches(result: Result, decrypted: readonly OpenedList[]): boolean {
    return inventory(this.#pooledLists) === inventory(decrypted) && this.gives(result);
  }
}
