/** The settings that an election would have, while other parts of its draft may still be unfinished. */
import type { RollSummary } from '@tabella/shared/api/drafts';
import type { Installation } from '@tabella/shared/api/official';
import type { Draft } from '@tabella/shared/drafts/draft';
import { defaultDelivery, suiteSettings } from '@tabella/shared/drafts/new-manifest';
import type { Grouping } from '@tabella/shared/drafts/small-groups';
import { placesIn } from '@tabella/shared/drafts/to-definition';
import { definitionShape, type Definition } from '@tabella/shared/election/definition';
import { weaknessesOf, type Weakness } from '@tabella/shared/format/safeguards';
import { range } from '@tabella/shared/lists';
import { guardiansIn } from './quorum.ts';

interface Given {
  readonly draft: Draft;
  readonly roll: RollSummary | null | undefined;
}

/** What is mistyped counts as the default, since its field shows the fault. */
function settingOf<Key extends keyof Definition>({ settings }: Draft, key: Key): Definition[Key] {
  const schema = definitionShape[key];
  return (schema.safeParse(settings[key]).data ?? schema.parse(undefined)) as Definition[Key];
}

export const groupingOf = (draft: Draft): Grouping => ({
  ...placesIn(draft),
  suite: settingOf(draft, 'suite'),
  reportByUnit: settingOf(draft, 'reportByUnit'),
  minimumListSize: settingOf(draft, 'minimumListSize'),
});

export const deliveryOf = ({ draft, roll }: Given): 'print' | 'email' =>
  settingOf(draft, 'delivery') ?? defaultDelivery({ voters: roll?.voters ?? 0, addresses: roll?.withEmail ?? 0 });

export function suiteSettingsOf({
  draft,
  roll,
  installation,
}: Given & { installation: Installation }): ReturnType<typeof suiteSettings> {
  const given = {
    suite: settingOf(draft, 'suite'),
    quorum: settingOf(draft, 'quorum'),
    kem: settingOf(draft, 'kem'),
    tripWires: settingOf(draft, 'tripWires'),
  };
  return suiteSettings(given, guardiansIn(installation), roll?.voters ?? 0);
}

export function weaknessesIn(given: Given & { installation: Installation }): Weakness[] {
  return weaknessesOf({
    ...suiteSettingsOf(given),
    minimumListSize: settingOf(given.draft, 'minimumListSize'),
    paper: settingOf(given.draft, 'paper'),
    keepStruckOff: settingOf(given.draft, 'keepStruckOff'),
    authorities: { guardians: range(guardiansIn(given.installation)) },
  });
}
