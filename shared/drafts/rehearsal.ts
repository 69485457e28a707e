/** A trial of a draft: a sample election with its ballot and its cryptography, and with made-up voters. */
import { canonicalJson } from '../canonical-json.ts';
import type { Definition, Terms } from '../election/definition.ts';
import type { Manifest } from '../election/manifest.ts';
import { castingOf, forCasting, forTally } from '../format/schemes.ts';
import { firstKnownLanguage } from '../locales/languages.ts';
import * as TEXTS from '../locales/services.ts';
import { toInstant } from '../schema.ts';
import { DEFAULT_KEM } from '../tally/trip-wires/plan.ts';

const OPEN_FOR_MS = 24 * 3_600_000;
export const REHEARSAL_VOTERS = 20;
const REHEARSAL_TRIP_WIRES = 50;

const LONGEST_TITLE = 300;

function labelled(title: string, language: string): string {
  const label = TEXTS[firstKnownLanguage([language])].drafts.rehearsal;
  return `${label}: ${title}`.slice(0, LONGEST_TITLE).toWellFormed();
}

/** The installation's own guardians stand in for invited ones, and trial links for accounts that made-up voters lack. */
function withStandIns(definition: Definition): Definition {
  const { quorum, delivery, ...rest } = definition;
  return forCasting(definition, { link: rest, 'return-codes': definition, 'cast-or-audit': definition });
}

/** It opens at once, and one official can take it to a result with a single vote. */
export function rehearsalOf(definition: Definition, now: number): Definition {
  const { twoOfficials, secondFactor, ...kept } = withStandIns(definition);
  return {
    ...kept,
    title: Object.fromEntries(Object.entries(definition.title).map(([tag, title]) => [tag, labelled(title, tag)])),
    opensAt: toInstant(now),
    closesAt: toInstant(now + OPEN_FOR_MS),
    minimumListSize: 1,
    ...forTally(definition, { shuffle: {}, 'trip-wires': { tripWires: REHEARSAL_TRIP_WIRES } }),
  };
}

/** Whether a rehearsal still stands for this definition, with a roll that is `weighted` or not. */
export function isRehearsedBy(
  definition: Definition,
  rehearsal: Terms & Pick<Manifest, 'weights'>,
  weighted = false,
): boolean {
  const tried = (terms: Terms): string => {
    const { contests, styles, units, languages, suite, reportByUnit, kem = DEFAULT_KEM, voteAgain = true } = terms;
    const casting = castingOf(terms);
    return canonicalJson({ contests, styles, units, languages, suite, casting, voteAgain, reportByUnit, kem });
  };
  const { quorum = rehearsal.quorum } = withStandIns(definition);
  return (
    tried(definition) === tried(rehearsal) &&
    quorum === rehearsal.quorum &&
    weighted === (rehearsal.weights !== undefined)
  );
}
