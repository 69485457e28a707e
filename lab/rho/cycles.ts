/** The longest cycle that is noticed, and how often a walk's position is recorded. */
const WINDOW = 32;
const NONE = -1;

/**
 * Finds the short, fruitless cycles that the negation map brings. A walk leaves one at its least point, wherever it
 * came in, so that two walks that have merged stay together.
 */
export class CycleWatch {
  readonly #recorded: Float64Array;
  readonly #least: Float64Array;
  readonly #since: Int32Array;
  readonly #leaving: Uint8Array;

  constructor(walks: number) {
    this.#recorded = new Float64Array(walks).fill(NONE);
    this.#least = new Float64Array(walks);
    this.#since = new Int32Array(walks).fill(WINDOW);
    this.#leaving = new Uint8Array(walks);
  }

  reset(walk: number): void {
    this.#recorded[walk] = NONE;
    this.#since[walk] = WINDOW;
    this.#leaving[walk] = 0;
  }

  /** Call it at each point, with a number that stands for the point. */
  mustLeave(walk: number, key: number): boolean {
    if (key === this.#recorded[walk]) {
      this.#leaving[walk] = 1;
      this.#since[walk] = 0;
    }
    if (this.#leaving[walk] && key === this.#least[walk]) return true;
    if (this.#since[walk]!++ < WINDOW) {
      if (key < this.#least[walk]!) this.#least[walk] = key;
      return false;
    }
    this.#recorded[walk] = this.#least[walk] = key;
    this.#since[walk] = this.#leaving[walk] = 0;
    return false;
  }
}
