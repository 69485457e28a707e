import type { ReactNode } from 'react';
import { inGroupsOfFour } from '@tabella/shared/election/election';
import { describeWeakness, needsSafeguardConsent, weaknessesOf } from '@tabella/shared/format/safeguards';
import { forTally } from '@tabella/shared/format/schemes';
import { CeremonyProgress, CountProgress } from '../../results/index.ts';
import { useDates } from '../../ui/index.ts';
import { useMay } from '../api.ts';
import { CopyElection } from '../editor/copy.tsx';
import { describeQuorum } from '../editor/quorum.ts';
import { Fact } from '../parts/facts.tsx';
import { number } from '../parts/words.ts';
import type { StageProps } from '../status/now.tsx';
import { describeProxies, describeTotals } from '../status/roll-terms.ts';
import { cardWord, describeDelivery, describePaper, describeStruckOff, describeVoteAgain } from '../status/terms.ts';
import { Words } from './call.tsx';
import { ContestList } from './contest-list.tsx';
import { OnionFacts } from './onions.tsx';

export function About({ oversight: { status } }: StageProps): ReactNode {
  const { id, manifest, openedAt, closedAt, closesAt, fingerprint } = status;
  const date = useDates(manifest.timeZone);
  const mayEdit = useMay('official');
  const guardians = manifest.authorities.guardians.length;
  const opens = openedAt ?? manifest.opensAt;
  return (
    <section>
      <h2>Details</h2>
      <dl className="facts">
        <Fact name="For everyone">
          <a href={`/e/${id}`}>Public page</a> · <a href={`/e/${id}/board`}>Board</a>
          {status.sample && !closedAt && (
            <>
              {' '}
              · <a href={`/e/${id}/samples`}>Sample {cardWord(manifest)}s</a>
            </>
          )}
        </Fact>
        {opens && <Fact name={openedAt ? 'Opened' : 'Opens'}>{date(opens)}</Fact>}
        <Fact name={closedAt ? 'Closed' : 'Closes'}>{date(closedAt ?? closesAt)}</Fact>
        {manifest.delivery && (
          <>
            <Fact name="Way of voting">
              {describeDelivery(manifest, manifest.delivery)}{' '}
              {manifest.voteAgain !== undefined && describeVoteAgain(manifest.voteAgain, manifest.delivery)}
            </Fact>
            <Fact name="Paper">{describePaper(manifest.paper)}</Fact>
            <Fact name="Striking off">{describeStruckOff(manifest.keepStruckOff !== false)}</Fact>
          </>
        )}
        {manifest.proxies && <Fact name="Proxies">{describeProxies(manifest.proxies)}</Fact>}
        {manifest.weights && (
          <Fact name="Weights">{describeTotals(manifest.weights.exactTotals, manifest.weights.classes)}</Fact>
        )}
        <Fact name="Fewest ballots opened without consent">{number(manifest.minimumListSize)}</Fact>
        {forTally(manifest, {
          shuffle: (
            <>
              <Fact name="Suite">{manifest.suite}</Fact>
              <Fact name={`It takes ${manifest.quorum} of ${guardians} guardians to count`}>
                {manifest.oneMachine
                  ? 'Their keys are on this server, so whoever controls it can read every vote.'
                  : describeQuorum(manifest, guardians, manifest.quorum)}
              </Fact>
            </>
          ),
          'trip-wires': <OnionFacts status={status} />,
        })}
        {needsSafeguardConsent(manifest) && (
          <Fact name="Weak safeguards">{weaknessesOf(manifest).map(describeWeakness).join(' ')}</Fact>
        )}
        {fingerprint && (
          <Fact name="Fingerprint">
            <code className="digest">{inGroupsOfFour(fingerprint)}</code>
          </Fact>
        )}
      </dl>
      <details>
        <summary>The ballot</summary>
        <ContestList contests={manifest.contests} weighted={manifest.weights !== undefined} />
      </details>
      {fingerprint && (
        <details>
          <summary>The key ceremony</summary>
          {status.link && <Words fingerprint={fingerprint} />}
          <CeremonyProgress status={status} />
        </details>
      )}
      {status.result && (
        <details>
          <summary>Who mixed and decrypted</summary>
          <CountProgress status={status} />
        </details>
      )}
      {mayEdit && (
        <p>
          <CopyElection status={status} />
        </p>
      )}
    </section>
  );
}
