/** Why an election could not count its roll's weights, or could give a vote away by them. */
import { sum } from '../count/exact.ts';
import {
  inRollUnit,
  MAX_COPIES,
  MAX_TOTAL_WEIGHT,
  readWeight,
  scaleOf,
  wholeWeight,
  type Scale,
} from '../count/weight.ts';
import { castingTraitsOf, traitsOf } from '../format/schemes.ts';
import { at } from '../lists.ts';
import type { DraftFault } from './fault.ts';
import { nameSome, type RollIndex } from './roll-index.ts';
import { type RollTerms } from './roll-terms.ts';
import {
  countEach,
  countedWeights,
  electoratesToRoundFor,
  hasWeights,
  weighedElectorates,
  withRareWeights,
} from './roll-weights.ts';

/** The scale, and each weight as a whole number. Undefined if together they would be too much to count. */
export function wholeWeights(weights: readonly string[]): { scale: Scale; whole: Map<string, number> } | undefined {
  const counts = countEach(weights);
  // Many different fractions make a scale of thousands of digits, so this stops at the first sign of that.
  const different = [...counts.keys()];
  for (let some = 64; some < different.length; some *= 4)
    if (!readWeight(scaleOf(different.slice(0, some)).scale)) return undefined;
  const scale = scaleOf(different);
  if (!readWeight(scale.scale)) return undefined;
  const whole = new Map(different.map((weight) => [weight, wholeWeight(scale, weight) ?? Infinity]));
  const total = sum([...counts].map(([weight, count]) => count * (whole.get(weight) ?? Infinity)));
  return total > MAX_TOTAL_WEIGHT ? undefined : { scale, whole };
}

function copyFaults(terms: RollTerms, scale: Scale, heaviest: number): DraftFault[] {
  if (heaviest <= MAX_COPIES) return [];
  const which = castingTraitsOf(terms).takesSums
    ? ['A contest with rankings, lists, STAR or write-ins', ', choose another kind of contest']
    : ['With return codes, a contest', ', vote by link'];
  const message =
    `${which[0]} counts a ballot once for each step of its weight, up to ${MAX_COPIES} times. ` +
    `These weights go in steps of ${inRollUnit(scale, 1)}, so the greatest, ${inRollUnit(scale, heaviest)}, would take ${heaviest}. ` +
    `Count this contest by heads${which[1]}, or round the weights to whole numbers up to ${MAX_COPIES}`;
  return terms.contests.flatMap(({ weighing }, index) =>
    weighing === 'copies' ? { path: ['contests', index, 'by'], message } : [],
  );
}

function secrecyFaults(terms: RollTerms, roll: RollIndex, weights: readonly string[]): DraftFault[] {
  const { exactTotals, weightClasses, minimumListSize } = terms;
  const electorates = (weightClasses ? electoratesToRoundFor : weighedElectorates)(terms, roll);
  const rare = exactTotals ? [] : withRareWeights(weights, electorates, minimumListSize);
  if (rare.length === 0) return [];
  const who = `${nameSome(rare.map((position) => at(roll.voters, position)))} ${rare.length === 1 ? 'has' : 'have'}`;
  const cause = `${who} a weight that fewer than ${minimumListSize} voters of a contest share, so its totals could show how they voted`;
  return [
    weightClasses
      ? { path: ['weightClasses'], message: `Even after rounding, ${cause}. Use fewer classes` }
      : {
          path: ['exactTotals'],
          message: `${cause}. Either round the weights into classes, or accept that`,
        },
  ];
}

const NO_WEIGHTS = 'The roll has no weights. Read it again with its column of weights, or';

function missingWeights(terms: RollTerms): DraftFault[] {
  if (terms.exactTotals || terms.weightClasses)
    return [{ path: ['weights'], message: `${NO_WEIGHTS} take the choice about weights out` }];
  return terms.contests.flatMap((contest, index) =>
    contest.asksForWeights ? { path: ['contests', index, 'by'], message: `${NO_WEIGHTS} count by heads` } : [],
  );
}

export function weightFaults(terms: RollTerms, roll: RollIndex): DraftFault[] {
  if (!hasWeights(roll.voters)) return missingWeights(terms);
  if (!traitsOf(terms).mixesByContest) {
    const message =
      'The roll has weights, and a post-quantum election cannot count them. Choose another way of voting, or read the roll again without its column of weights';
    return [{ path: ['casting'], message }];
  }
  const lacking = roll.voters.filter(({ weight }) => weight === undefined);
  if (lacking.length > 0)
    return [{ path: ['roll'], message: `The roll has weights, but none for ${nameSome(lacking)}. Give everyone one` }];
  const weights = countedWeights(roll.voters, terms.weightClasses);
  // The manifest's scale covers every class, also one that nobody is in yet.
  const counted = wholeWeights([...weights, ...(terms.weightClasses ?? []).filter((each) => !weights.includes(each))]);
  if (!counted) {
    const message = `In their smallest common step, the weights add up to more than ${MAX_TOTAL_WEIGHT.toLocaleString('en')}, which is more than can be counted. Give them with fewer digits, or round them into classes`;
    return [{ path: [terms.weightClasses ? 'weightClasses' : 'weights'], message }];
  }
  const heaviest = weights.reduce((most, weight) => Math.max(most, counted.whole.get(weight) ?? 0), 0);
  const total = sum(weights.map((weight) => counted.whole.get(weight) ?? 0));
  const ofCopies = copyFaults(terms, counted.scale, heaviest);
  return [...(ofCopies.length > 0 ? ofCopies : rowFaults(terms, total)), ...secrecyFaults(terms, roll, weights)];
}

function rowFaults({ contests }: RollTerms, total: number): DraftFault[] {
  return contests.flatMap(({ maxTotalWeight: most = Infinity }, index) => {
    const [has, may] = [total, most].map((figure) => figure.toLocaleString('en'));
    const message = `This contest counts a ballot once for each step of its weight. That makes ${has} in all, and ${may} can be counted. Count it by heads, or round the weights into coarser classes`;
    return total > most ? { path: ['contests', index, 'by'], message } : [];
  });
}
