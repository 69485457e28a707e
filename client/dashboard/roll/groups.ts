import { placeOfGroup, type Terms } from '@tabella/shared/election/definition';
import type { Voter } from '@tabella/shared/election/roll';

export interface PlacedGroup {
  readonly group: string;
  readonly voters: number;
  readonly style?: string;
  readonly unit?: string;
}

export function placeGroups(definition: Terms, voters: readonly Voter[]): PlacedGroup[] {
  const sizes = new Map<string, number>();
  for (const { group } of voters) sizes.set(group, (sizes.get(group) ?? 0) + 1);
  return [...sizes].map(([group, size]) => ({ group, voters: size, ...placeOfGroup(definition, group) }));
}

export const fitsNowhere = ({ style, unit }: PlacedGroup): boolean => !style || !unit;
