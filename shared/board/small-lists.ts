/** Lists with too few ballots to hide a vote, in any suite. */
import { contestsOfStyle } from '../election/definition.ts';
import type { Manifest } from '../election/manifest.ts';
import type { WithheldPart } from '../election/result.ts';
import { mixerIds } from '../tally/trip-wires/state.ts';
import { textIn } from '../text.ts';
import { currentDecryptions, isWithheld, type BoardState } from './state.ts';

/** Whether the board holds all that guardians must give to open it. */
export function isUnlocked(state: BoardState, number: number): boolean {
  const list = state.lists?.[number];
  if (list) return currentDecryptions(state, list).length >= state.manifest.quorum;
  return state.onions?.lists?.[number]?.stages.length === mixerIds(state).length;
}

export function withheldPartsOf({ manifest, lists = [], onions }: BoardState): WithheldPart[] {
  return [...lists, ...(onions?.lists ?? [])].filter(isWithheld).flatMap((list) => {
    const part = { unit: list.unit, ballots: list.ballots.length };
    if ('contest' in list) return [{ ...part, contest: list.contest, pool: list.pool }];
    return contestsOfStyle(manifest, list.style).map(({ id }) => ({ ...part, contest: id }));
  });
}

/** The contests of a list, and its unit if that is not all there is of them: `"Council" (North)`. */
export function nameOfList(
  manifest: Manifest,
  list: { readonly unit: string | null } & ({ readonly contest: string } | { readonly style: string }),
  language = 'en',
): string {
  const contests =
    'contest' in list
      ? manifest.contests.filter(({ id }) => id === list.contest)
      : contestsOfStyle(manifest, list.style);
  const titles = contests.map(({ title }) => `"${textIn(title, language, manifest.languages)}"`).join(', ');
  const unit = 'style' in list ? manifest.units.find(({ id }) => id === list.unit) : undefined;
  return unit ? `${titles} (${unit.name ? textIn(unit.name, language, manifest.languages) : unit.id})` : titles;
}
