import { canonicalJson } from '@tabella/shared/canonical-json';
import type { Marks } from '@tabella/shared/contests/common/marks';
import { marksOf, type Choice } from '@tabella/shared/contests/contest';
import { contestsOfStyle, type Definition } from '@tabella/shared/election/definition';
import { computeResult, type OpenedList, type Result } from '@tabella/shared/election/result';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { traitsOf } from '@tabella/shared/format/schemes';
import { CURRENT_VERSION } from '@tabella/shared/format/version';
import { at } from '@tabella/shared/lists';
import { accepted } from '@tabella/shared/refusal';
import { poolUnits } from '@tabella/shared/tally/shuffle/pools';

/** Every ballot with its list, in an order that does not depend on the mix. */
function inventory(lists: readonly OpenedList[]): string {
  const lines = lists.flatMap(({ contest, unit, pool, ballots }) =>
    ballots.map((marks) => canonicalJson([contest, pool ?? unit, marks ?? null])),
  );
  return lines.sort().join('\n');
}

/** What the simulated voters meant, kept in the clear beside the election. */
export class IntendedVotes {
  readonly #definition: Definition;
  readonly #lists = new Map<string, OpenedList & { ballots: Marks[] }>();
  readonly #electorates = new Map<string, { style: string; unit: string; cards: number }>();
  #ballots = 0;

  constructor(definition: Definition) {
    this.#definition = definition;
  }

  /** Without choices, the card cast no ballot. */
  add({ style, unit: cardUnit }: PrintedCard, choices: readonly Choice[] | undefined): void {
    const place = `${style} ${cardUnit}`;
    this.#electorates.set(place, { style, unit: cardUnit, cards: 1 + (this.#electorates.get(place)?.cards ?? 0) });
    if (!choices) return;
    this.#ballots++;
    const unit = this.#definition.reportByUnit ? cardUnit : null;
    contestsOfStyle(this.#definition, style).forEach((contest, index) => {
      const key = `${contest.id} ${unit}`;
      const list = this.#lists.get(key) ?? { contest: contest.id, unit, ballots: [] };
      list.ballots.push(accepted(marksOf(contest, at(choices, index))));
      this.#lists.set(key, list);
    });
  }

  get #pooledLists(): OpenedList[] {
    const { contests, units, reportByUnit, minimumListSize } = this.#definition;
    if (!reportByUnit || !traitsOf(this.#definition).poolsUnits) return [...this.#lists.values()];
    return contests.flatMap(({ id: contest }) => {
      const own = units.flatMap(({ id }) => this.#lists.get(`${contest} ${id}`) ?? []);
      return poolUnits(own, minimumListSize).map((pooled) => ({ ...pooled, contest }));
    });
  }

  gives(result: Result): boolean {
    const tally = {
      ballots: this.#ballots,
      lists: this.#pooledLists,
      electorates: [...this.#electorates.values()],
    };
    return (
      canonicalJson(computeResult(this.#definition, { ...tally, version: CURRENT_VERSION, rulings: [] })) ===
      canonicalJson(result)
    );
  }

  /** Both the decrypted ballots, one by one, and the result. */
  matches(result: Result, decrypted: readonly OpenedList[]): boolean {
    return inventory(this.#pooledLists) === inventory(decrypted) && this.gives(result);
  }
}
