/** The answers to "How will people vote?", each of which stands for several settings. */
import { definitionShape, MAX_GUARDIANS, type Definition } from '../election/definition.ts';
import { forCasting } from '../format/schemes.ts';
import type { Draft } from './draft.ts';

export const WAYS = ['link', 'sign-on', 'return-codes', 'post-quantum'] as const;
export type Way = (typeof WAYS)[number];

export const PROPOSED_GUARDIANS = { guardians: 3, quorum: 2 } as const;

/** What is mistyped counts as the default, since its field shows the fault. */
export function settingOf<Key extends keyof Definition>({ settings }: Draft, key: Key): Definition[Key] {
  const schema = definitionShape[key];
  return (schema.safeParse(settings[key]).data ?? schema.parse(undefined)) as Definition[Key];
}

/** As `forCasting` and `forTally` take them. */
export function schemesIn(draft: Draft): Pick<Definition, 'suite' | 'casting'> {
  return { suite: settingOf(draft, 'suite'), casting: settingOf(draft, 'casting') };
}

export function wayOf(draft: Draft): Way {
  return forCasting<Way>(schemesIn(draft), {
    link: draft.settings.delivery === 'sign-on' ? 'sign-on' : 'link',
    'return-codes': 'return-codes',
    'cast-or-audit': 'post-quantum',
  });
}

const SETTINGS: Record<Way, Draft['settings']> = {
  link: { casting: 'link', delivery: 'email' },
  'sign-on': { casting: 'link', delivery: 'sign-on' },
  'return-codes': {},
  'post-quantum': { suite: 'post-quantum' },
};

/** With no numbers, the installation's own guardians hold the keys. */
export function setGuardians(draft: Draft, invited?: { readonly guardians: number; readonly quorum: number }): void {
  if (invited) {
    draft.invitedGuardians = invited.guardians;
    draft.settings.quorum = invited.quorum;
  } else {
    delete draft.invitedGuardians;
    delete draft.settings.quorum;
  }
}

/** Drops the settings of the way before. Guardians and voting again stay as they are between link and sign-on. */
export function setWay(draft: Draft, way: Way): void {
  const before = wayOf(draft);
  if (way === before) return;
  const { suite, casting, delivery, kem, tripWires, ...others } = draft.settings;
  draft.settings = { ...others, ...SETTINGS[way] };
  if (way === 'sign-on') delete draft.settings.secondFactor;
  if (SETTINGS[way].casting === 'link' && SETTINGS[before].casting === 'link') return;
  delete draft.settings.voteAgain;
  setGuardians(draft, SETTINGS[way].casting === 'link' ? PROPOSED_GUARDIANS : undefined);
}

/** For a new draft. Settings that already say how people vote are kept, but a file cannot leave the keys on the server. */
export function withProposedWay(draft: Draft): Draft {
  const says = (['casting', 'delivery', 'quorum', 'secondFactor'] as const).some((key) => key in draft.settings);
  const proposed = structuredClone(draft);
  if (!says && settingOf(draft, 'suite') === 'ristretto255') {
    proposed.wayIsProposed = true;
    // Most rolls have addresses. The editor thinks again once it has the roll.
    setWay(proposed, 'link');
  } else if (draft.settings.casting === 'link') {
    const quorum = settingOf(draft, 'quorum') ?? PROPOSED_GUARDIANS.quorum;
    const guardians = Math.min(MAX_GUARDIANS, 2 * quorum - 1);
    setGuardians(proposed, { guardians, quorum });
  }
  return proposed;
}
