import type { Coins } from '../toolbox/coins.ts';
import { inverseTable, knuthYao, rejection, ziggurat } from '../toolbox/gaussians.ts';
import { nttFor } from '../toolbox/ntt.ts';
import { karatsuba, schoolbook, type Ring } from '../toolbox/polynomials.ts';
import { binomial, uniform, type Sampler } from '../toolbox/samplers.ts';
import { timeInTurns } from './timing.ts';

export interface ToolboxFigures {
  /** One product in NewHope's ring, all three transforms included. */
  readonly productMs: Record<'schoolbook' | 'Karatsuba' | 'NTT', number>;
  /** How many times faster than the schoolbook product. */
  readonly nttGain: number;
  /** One polynomial of noise with NewHope's deviation. */
  readonly samplerMs: Record<string, number>;
}

const RING: Ring = { n: 1024, q: 12_289, wrap: -1 };
const SIGMA = Math.sqrt(8);

function timeEach<Name extends string>(milliseconds: number, works: Record<Name, () => unknown>): Record<Name, number> {
  const times = timeInTurns(Object.values(works), milliseconds);
  return Object.fromEntries(Object.keys(works).map((name, index) => [name, times[index]])) as Record<Name, number>;
}

export function measureToolbox(coins: Coins, milliseconds: number): ToolboxFigures {
  const { n, q } = RING;
  const [a, b] = [uniform(q)(coins, n), uniform(q)(coins, n)];
  const { multiply } = nttFor(n, q);
  const productMs = timeEach(milliseconds / 2, {
    schoolbook: () => schoolbook(RING, a, b),
    Karatsuba: () => karatsuba(RING, a, b),
    NTT: () => multiply(a, b),
  });
  const drawing = (sample: Sampler) => () => sample(coins, n);
  const samplerMs = timeEach(milliseconds / 4, {
    rejection: drawing(rejection(SIGMA)),
    Ziggurat: drawing(ziggurat(SIGMA)),
    'inverse table': drawing(inverseTable(SIGMA)),
    'Knuth-Yao': drawing(knuthYao(SIGMA)),
    binomial: drawing(binomial(16)),
  });
  return { productMs, nttGain: productMs.schoolbook / productMs.NTT, samplerMs };
}
