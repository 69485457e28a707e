/** Lists with too few ballots to hide a vote, in any suite. */
import type { Manifest } from '../election/manifest.ts';
import type { WithheldPart } from '../election/result.ts';
import { textIn } from '../text.ts';
import { boxListsOf, isWithheld, type BoardState } from './state.ts';

export function withheldPartsOf(state: BoardState): WithheldPart[] {
  return boxListsOf(state)
    .filter(isWithheld)
    .flatMap(({ contests, unit, pool, ballots }) =>
      contests.map((contest) => ({ contest, unit, pool, ballots: ballots.length })),
    );
}

/** The contests of a list, and its unit if the contest has other lists too: `"Council" (North)`. */
export function nameOfList(
  manifest: Manifest,
  list: { readonly unit: string | null } & ({ readonly contest: string } | { readonly contests: readonly string[] }),
  language = 'en',
): string {
  const ids = 'contest' in list ? [list.contest] : list.contests;
  const contests = manifest.contests.filter(({ id }) => ids.includes(id));
  const titles = contests.map(({ title }) => `"${textIn(title, language, manifest.languages)}"`).join(', ');
  const unit = 'contest' in list ? undefined : manifest.units.find(({ id }) => id === list.unit);
  return unit ? `${titles} (${unit.name ? textIn(unit.name, language, manifest.languages) : unit.id})` : titles;
}
