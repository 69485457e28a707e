import { FIRST_ROLL, type OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { REGISTRAR_ROUTES } from '@tabella/shared/api/registrar';
import type { BodyOf } from '@tabella/shared/api/route';
import { canonicalJson } from '@tabella/shared/canonical-json';
import { placeOfGroup, type Definition } from '@tabella/shared/election/definition';
import { defaultQuorum, Manifest } from '@tabella/shared/election/manifest';
import type { Voter } from '@tabella/shared/election/roll';
import { methodOf, type ByMethod } from '@tabella/shared/election/suite';
import { DEFAULT_KEM, proposedTripWires } from '@tabella/shared/election/trip-wire-plan';
import { accepted, fail } from '@tabella/shared/refusal';
import { parse, toInstant } from '@tabella/shared/schema';
import type { ServerContext } from '../context.ts';
import type { PartyLinks } from '../parties/links.ts';
import { checkBirthDates, checkInstallation } from './preconditions.ts';

type Creation = BodyOf<typeof OFFICIAL_ROUTES.create>;

const DEFAULT_DURATION_MS = 14 * 24 * 3600 * 1000;

export function checkGroups(definition: Definition, voters: readonly Voter[]): void {
  for (const group of new Set(voters.map((voter) => voter.group))) {
    const { style, unit } = placeOfGroup(definition, group);
    if (style && unit) continue;
    const who = group === '' ? 'Voters without a group' : `Voters of the group "${group}"`;
    fail('malformed', `${who} have no ${style ? 'reporting unit' : 'style'} in the definition.`);
  }
}

type SuiteSettings = Pick<Manifest, 'authorities' | 'quorum' | 'kem' | 'tripWires'>;

/** Who takes part, and what a definition may leave open. */
const SETTINGS: ByMethod<(links: PartyLinks, creation: Creation) => Promise<SuiteSettings>> = {
  async 'return-codes'(links, { definition }) {
    const authorities = await links.authorities();
    return { authorities, quorum: definition.quorum ?? defaultQuorum(authorities.guardians.length) };
  },
  async 'trip-wires'(links, { definition, voters }) {
    if (links.auditors.length === 0)
      fail('conflict', `The suite ${definition.suite} needs an auditor, and this server was started with none.`);
    const [others, auditors] = await Promise.all([
      links.authorities(),
      Promise.all(links.auditors.map((link) => link.identify())),
    ]);
    return {
      authorities: { ...others, auditors },
      quorum: definition.quorum ?? others.guardians.length,
      kem: definition.kem ?? DEFAULT_KEM,
      tripWires: definition.tripWires ?? proposedTripWires(voters.length),
    };
  },
};

async function draftManifest(context: ServerContext, creation: Creation): Promise<Manifest> {
  const { id, definition, sample } = creation;
  await checkInstallation(context.db, definition);
  const settings = await SETTINGS[methodOf(definition)](context.links, creation);
  const now = Date.now();
  const closesAt =
    definition.closesAt ?? toInstant(Math.max(now, Date.parse(definition.opensAt ?? '') || 0) + DEFAULT_DURATION_MS);
  if (Date.parse(closesAt) <= now) fail('malformed', `The closing time, ${closesAt}, has passed.`);
  const { oneMachine, client } = context;
  const manifest = {
    ...definition,
    id,
    createdAt: toInstant(now),
    closesAt,
    ...settings,
    oneMachine,
    sample,
    clientRelease: client.release,
  };
  return accepted(parse(Manifest, manifest, 'The election'));
}

export function checkSame(manifest: Manifest, { definition, sample }: Pick<Creation, 'definition' | 'sample'>): void {
  if (canonicalJson({ ...manifest, ...definition, sample }) !== canonicalJson(manifest)) {
    fail('conflict', `Another election has the id "${manifest.id}".`);
  }
}

/** The roll goes first. After a crash in between, the registrar holds a roll that nothing uses, and a retry completes. */
export async function createElection(
  context: ServerContext,
  creation: Creation,
  { rehearsal = false } = {},
): Promise<void> {
  const { elections, links } = context;
  checkGroups(creation.definition, creation.voters);
  checkBirthDates(creation.definition, creation.voters);
  const manifest =
    (await elections.find(creation.id))?.board.state.manifest ?? (await draftManifest(context, creation));
  checkSame(manifest, creation);
  await links.registrar.call(
    REGISTRAR_ROUTES.changeRoll,
    { election: creation.id },
    { id: FIRST_ROLL, add: creation.voters, replace: [], revoke: [] },
  );
  checkSame((await elections.create(manifest, rehearsal)).board.state.manifest, creation);
}
