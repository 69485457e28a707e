import type { ReactNode } from 'react';
import { defaultQuorum, roleOf, tolerance } from '@tabella/shared/election/manifest';
import { forTally, tallyOf, traitsOf } from '@tabella/shared/format/schemes';
import { SuiteName } from '@tabella/shared/format/suites';
import { Choice } from '../../ui/index.ts';
import { useEditing } from './editing.ts';
import { PartError } from './fields.tsx';
import { Officials } from './officials.tsx';
import { describeTolerance, guardiansIn, quorumsOf } from './quorum.ts';
import { TripWires } from './trip-wires.tsx';
import { WeakSetting } from './weak-safeguards.tsx';

const SUITE_WORDS: Record<SuiteName, [name: string, note: string]> = {
  ristretto255: [
    'Standard (ristretto255)',
    'Recommended, and the fastest. Return codes on a printed card expose a device that changes a vote, and the count is proven. A large quantum computer could one day read the votes.',
  ],
  'modp-3072': [
    'modp-3072',
    'Protects like the standard suite, and is much slower. For rules that demand these groups and RSA keys.',
  ],
  'modp-2048': ['modp-2048', 'Like modp-3072, somewhat faster, and with a smaller margin of safety.'],
  'post-quantum': [
    'Post-quantum',
    'Votes stay secret from a quantum computer too. Cheating in the count is caught with a stated probability, not with certainty. Cards have no return codes: voters check their device with a second one.',
  ],
};

const SECOND_FACTORS = [
  [undefined, 'Nothing', 'Whoever holds a card can vote with it.'],
  [
    'birth-date',
    'Their date of birth',
    'Stops a stranger who finds a card, but not a relative. The roll must have every date.',
  ],
  [
    'sign-on',
    'Your organisation’s sign-on',
    'An administrator sets it up under Settings. Each voter’s id or address must match their account.',
  ],
] as const;

function Quorum(): ReactNode {
  const { draft, installation, change } = useEditing();
  const guardians = guardiansIn(installation);
  const chosen = draft.settings.quorum ?? defaultQuorum(guardians);
  return (
    <fieldset>
      <legend>How many guardians it takes to count</legend>
      {installation.oneMachine && (
        <p className="hint">Here they all run on one machine, so no quorum protects against its owner.</p>
      )}
      <PartError path={['quorum']} />
      {quorumsOf(guardians).map((quorum) => (
        <Choice
          key={quorum}
          type="radio"
          name="quorum"
          checked={chosen === quorum}
          onChange={() => change((next) => (next.settings.quorum = quorum))}
        >
          <strong>
            {quorum} of {guardians}
          </strong>{' '}
          <span className="choice-note">
            {tolerance(guardians, quorum).corrupt < 1
              ? 'Weak. '
              : quorum === defaultQuorum(guardians) && 'Recommended. '}
            {describeTolerance(guardians, quorum)}
          </span>
        </Choice>
      ))}
      <WeakSetting setting="quorum" />
    </fieldset>
  );
}

export function Security(): ReactNode {
  const { draft, installation, change } = useEditing();
  const { settings } = draft;
  const chosen = SuiteName.safeParse(settings.suite).data ?? 'ristretto255';
  const noAuditor = !installation.parties.some(({ id }) => roleOf(id) === 'auditor');
  const choose = (suite: SuiteName): void =>
    change((next) => {
      const { kem, tripWires, quorum, ...others } = next.settings;
      next.settings = { ...(tallyOf({ suite }) === tallyOf({ suite: chosen }) ? next.settings : others), suite };
    });
  const setFactor = (factor: string | undefined): void =>
    change((next) => {
      if (factor) next.settings.secondFactor = factor;
      else delete next.settings.secondFactor;
    });
  return (
    <>
      <p>For most elections, nothing here needs to change.</p>
      <fieldset>
        <legend>Cryptographic suite</legend>
        <PartError path={['suite']} />
        {SuiteName.options.map((suite) => {
          const [name, note] = SUITE_WORDS[suite];
          const lacking = noAuditor && traitsOf({ suite }).hasAuditors;
          return (
            <Choice
              key={suite}
              type="radio"
              name="suite"
              checked={chosen === suite}
              disabled={lacking}
              onChange={() => choose(suite)}
            >
              <strong>{name}</strong>{' '}
              <span className="choice-note">
                {lacking ? 'It needs an auditor, and this installation has none.' : note}
              </span>
            </Choice>
          );
        })}
      </fieldset>
      {forTally({ suite: chosen }, { shuffle: <Quorum />, 'trip-wires': <TripWires /> })}
      <fieldset>
        <legend>What voters need beside their card</legend>
        <PartError path={['secondFactor']} />
        {SECOND_FACTORS.map(([factor, name, note]) => (
          <Choice
            key={name}
            type="radio"
            name="second-factor"
            checked={settings.secondFactor === factor}
            onChange={() => setFactor(factor)}
          >
            <strong>{name}</strong> <span className="choice-note">{note}</span>
          </Choice>
        ))}
      </fieldset>
      <Officials />
    </>
  );
}
