import { backend } from '@tabella/native/backend';
import { drawMasterKeys, issueCards } from '@tabella/shared/casting/return-codes/card-issuing';
import { concat, toBase64Url, toHex } from '@tabella/shared/crypto/bytes';
import type { Ed25519Signer } from '@tabella/shared/crypto/ed25519';
import { identityFromSeed } from '@tabella/shared/crypto/identity';
import { KEM_SEED_LENGTH } from '@tabella/shared/crypto/kem';
import type { Random } from '@tabella/shared/crypto/random';
import { randomScalars } from '@tabella/shared/crypto/scalars';
import { issuePlainCards, type IssuedCard } from '@tabella/shared/election/card-issuing';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import type { ElectionSetup } from '@tabella/shared/election/election';
import { defaultQuorum, Manifest, type Authority } from '@tabella/shared/election/manifest';
import { encodeCard, type CardPlace } from '@tabella/shared/election/public-card';
import { tallyOf, type ByTally } from '@tabella/shared/format/schemes';
import type { SuiteName } from '@tabella/shared/format/suites';
import { at, range } from '@tabella/shared/lists';
import { accepted } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { ceremonyOf } from '@tabella/shared/tally/shuffle/ceremony';
import { elGamalElectionOf } from '@tabella/shared/tally/shuffle/election';
import { kemOf, onionElectionOf } from '@tabella/shared/tally/trip-wires/election';
import { SAMPLE_CONTESTS, type Sample } from '../measure/sample.ts';

/** As in `tabella start`. */
const [GUARDIANS, AUDITORS] = [4, 2];

interface SampleParts {
  readonly base: Omit<Manifest, 'quorum'>;
  readonly auditors: Authority[];
  readonly registrar: Ed25519Signer;
}

const firstPlace = ({ styles, units }: Manifest): CardPlace[] => [{ style: at(styles, 0).id, unit: at(units, 0).id }];

/** Keys of the kind and number that a ceremony gives. Their secrets are dropped: nothing will be counted. */
const ELECTIONS: ByTally<(draft: SampleParts, random: Random) => { setup: ElectionSetup; cards: IssuedCard[] }> = {
  shuffle({ base, registrar }, random) {
    const manifest = Manifest.parse({ ...base, quorum: defaultQuorum(GUARDIANS) });
    const { group, keyCount, slotCount } = ceremonyOf(manifest, backend);
    const draw = (count: number): string =>
      toBase64Url(group.encode(group.powBase(group.generator, randomScalars(group.scalars, random, count))));
    const setup = { manifest, ceremony: toHex(random(32)), keys: draw(keyCount), codesKeys: draw(slotCount) };
    const election = elGamalElectionOf(setup, backend);
    const issuer = { registrar, masterKeys: drawMasterKeys(election, random) };
    return { setup, cards: issueCards(election, issuer, firstPlace(manifest), random) };
  },
  'trip-wires'({ base, auditors, registrar }, random) {
    const authorities = { ...base.authorities, auditors };
    const manifest = Manifest.parse({ kem: 'x-wing', tripWires: 1000, ...base, authorities, quorum: GUARDIANS });
    const kem = kemOf(manifest, backend);
    const keys = range(GUARDIANS + 2 * AUDITORS).map(() => kem.keyPair(random(KEM_SEED_LENGTH)).publicKey);
    const setup = { manifest, ceremony: toHex(random(32)), keys: toBase64Url(concat(keys)), codesKeys: '' };
    return {
      setup,
      cards: issuePlainCards(onionElectionOf(setup, backend), registrar, firstPlace(manifest), random),
    };
  },
};

export function makeSample(suites: readonly SuiteName[], random: Random): Sample {
  if (suites.length === 0) return [];
  const identities = range(2 + GUARDIANS + AUDITORS).map(() => identityFromSeed(random(32)));
  const parties = identities.map(({ keys }) => ({ name: 'The lab', keys }));
  const now = Date.now();
  return suites.map((suite) => {
    const base = {
      ...accepted(completeDefinition({ title: 'Device check', suite, contests: SAMPLE_CONTESTS })),
      id: 'device-check',
      createdAt: toInstant(now),
      closesAt: toInstant(now + 86_400_000),
      authorities: { registrar: at(parties, 0), server: at(parties, 1), guardians: parties.slice(2, -AUDITORS) },
      oneMachine: true,
      sample: true,
      clientRelease: toHex(random(32)),
    };
    const draft = { base, auditors: parties.slice(-AUDITORS), registrar: at(identities, 0).ed25519 };
    const { setup, cards } = ELECTIONS[tallyOf({ suite })](draft, random);
    const { printed, published, locked } = at(cards, 0);
    return { setup, card: toBase64Url(encodeCard(published)), keystore: locked.keystore, startCode: printed.startCode };
  });
}
