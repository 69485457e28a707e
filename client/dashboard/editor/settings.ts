/** The settings that an election would have, while other parts of its draft may still be unfinished. */
import type { RollSummary } from '@tabella/shared/api/drafts';
import type { Installation } from '@tabella/shared/api/official';
import type { Draft } from '@tabella/shared/drafts/draft';
import { defaultDelivery, suiteSettings } from '@tabella/shared/drafts/new-manifest';
import type { Grouping } from '@tabella/shared/drafts/small-groups';
import { placesIn } from '@tabella/shared/drafts/to-definition';
import { schemesIn, settingOf, type Way } from '@tabella/shared/drafts/ways';
import type { Definition } from '@tabella/shared/election/definition';
import { weaknessesOf, type Weakness } from '@tabella/shared/format/safeguards';
import { castingTraitsOf } from '@tabella/shared/format/schemes';
import { range } from '@tabella/shared/lists';
import { guardiansIn } from './quorum.ts';

interface Given {
  readonly draft: Draft;
  readonly roll: RollSummary | null | undefined;
}

export const groupingOf = (draft: Draft): Grouping & ReturnType<typeof schemesIn> => ({
  ...placesIn(draft),
  ...schemesIn(draft),
  reportByUnit: settingOf(draft, 'reportByUnit'),
  minimumListSize: settingOf(draft, 'minimumListSize'),
});

export const deliveryOf = ({ draft, roll }: Given): NonNullable<Definition['delivery']> =>
  settingOf(draft, 'delivery') ?? defaultDelivery({ voters: roll?.voters ?? 0, addresses: roll?.withEmail ?? 0 });

/** By link, whoever has an address must hear of each ballot in their name, unless all get letters and vote once. */
export const needsMailServer = ({ draft, roll }: Given): boolean =>
  castingTraitsOf(schemesIn(draft)).registrarIsWitness &&
  Boolean(roll?.withEmail) &&
  deliveryOf({ draft, roll }) !== 'print';

/** How many the election would have: those to be invited, or else the installation's own. */
export const guardiansOf = ({ draft, installation }: { draft: Draft; installation: Installation }): number =>
  draft.invitedGuardians ?? guardiansIn(installation);

export function suiteSettingsOf({
  draft,
  roll,
  installation,
}: Given & { installation: Installation }): ReturnType<typeof suiteSettings> {
  const given = {
    ...schemesIn(draft),
    quorum: settingOf(draft, 'quorum'),
    kem: settingOf(draft, 'kem'),
    tripWires: settingOf(draft, 'tripWires'),
  };
  return suiteSettings(given, guardiansOf({ draft, installation }), roll?.voters ?? 0);
}

export function weaknessesIn(given: Given & { installation: Installation }): Weakness[] {
  return weaknessesOf({
    ...schemesIn(given.draft),
    ...suiteSettingsOf(given),
    minimumListSize: settingOf(given.draft, 'minimumListSize'),
    paper: settingOf(given.draft, 'paper'),
    keepStruckOff: settingOf(given.draft, 'keepStruckOff'),
    authorities: { guardians: range(guardiansOf(given)) },
  });
}

/** Cards need guardians who keep servers running, which not every installation has, and take only the simplest weights. */
export const proposalFor = (roll: RollSummary, installation: Installation): Way =>
  roll.withEmail === 0 && !roll.weighted && guardiansIn(installation) > 0 ? 'return-codes' : 'link';
