/** Naming and ending proxies, and the notices that must go by post. */
import { useState, type ReactNode } from 'react';
import type { RollChange } from '@tabella/shared/api/registrar';
import { pathOf } from '@tabella/shared/api/route';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { PROXY_LETTERS_ROUTE, type ListedVoter } from '@tabella/shared/api/voters';
import { ROLL_LIMITS } from '@tabella/shared/election/roll';
import { fail } from '@tabella/shared/refusal';
import { Choice, Notice } from '../../ui/index.ts';
import { Confirm } from '../parts/confirm.tsx';
import { LongList } from '../parts/facts.tsx';
import { SearchField } from '../parts/search-field.tsx';
import { Failure } from '../parts/shell.tsx';
import { counted, listed } from '../parts/words.ts';
import { useVoters } from '../roll/queries.ts';
import { cardWord } from '../status/terms.ts';
import { nameOf } from './voter-table.tsx';

interface Props {
  status: ElectionStatus;
  voters: readonly ListedVoter[];
  /** `carryOut` settles once the board has the change. */
  change: { carryOut(content: Partial<RollChange>): Promise<void>; reset(): void };
  onDone(message: string): void;
}

const CANDIDATES = 6;

/** Why this voter cannot take these proxies. The registrar decides; this spares a second official a request that must fail. */
function obstacleOf(candidate: ListedVoter, principals: readonly ListedVoter[], cap: number): string | undefined {
  const more = principals.filter(({ proxy }) => proxy?.id !== candidate.id).length;
  const { length: held } = candidate.proxyFor ?? [];
  if (principals.some(({ id }) => id === candidate.id)) return 'Nobody is their own proxy';
  if (candidate.proxy) return 'Has a proxy too';
  if (candidate.standing !== 'voted' && candidate.standing !== 'not-voted') return 'Cannot vote online';
  if (more === 0) return 'Is the proxy already';
  return held + more > cap ? `Would vote for ${counted(held + more, 'member')}, and the limit is ${cap}` : undefined;
}

function Candidates({ status, voters, search }: Pick<Props, 'status' | 'voters'> & { search: string }): ReactNode {
  const { data, error } = useVoters({ election: status.id, search, limit: CANDIDATES });
  if (!data) return <Failure title="The registrar did not give the list" error={error} />;
  if (data.matches === 0) return <p role="status">Nobody on the roll matches. A proxy must be on the roll.</p>;
  return (
    <fieldset>
      <legend>Proxy</legend>
      {data.voters.map((voter) => {
        const obstacle = obstacleOf(voter, voters, status.manifest.proxies?.cap ?? 0);
        const details = [voter.name && voter.email, `Id ${voter.id}`, obstacle].filter(Boolean).join(' · ');
        return (
          <Choice key={voter.id} type="radio" name="proxy" value={voter.id} disabled={obstacle !== undefined}>
            <bdi>{nameOf(voter)}</bdi> <small className="muted">{details}</small>
          </Choice>
        );
      })}
      {data.matches > CANDIDATES && <p className="muted">More match. Type more of the name.</p>}
    </fieldset>
  );
}

function whereCardsGo({ manifest }: ElectionStatus, to: string): string {
  return cardWord(manifest) === 'link'
    ? `If ${to} has no email address, print their letter on the election’s page.`
    : 'Deliver the new cards from the election’s page.';
}

const namesOf = (voters: readonly ListedVoter[]): string =>
  voters.length > 3 ? counted(voters.length, 'voter') : listed(voters.map(nameOf));

function NameProxy({ status, voters, change, onDone }: Props): ReactNode {
  const [search, setSearch] = useState<string>();
  const card = cardWord(status.manifest);
  const run = async (form: FormData): Promise<void> => {
    const proxy = String(
      form.get('proxy') ?? fail('malformed', 'Search for the proxy, and choose them from the list.'),
    );
    await change.carryOut({ replace: voters.map(({ id }) => id), proxies: voters.map(({ id }) => ({ id, proxy })) });
    onDone(`The proxy now votes for ${namesOf(voters)}. ${whereCardsGo(status, 'the proxy')}`);
  };
  const onOpen = (): void => {
    change.reset();
    setSearch(undefined);
  };
  return (
    <Confirm
      label="Name a proxy"
      title={`Name a proxy for ${namesOf(voters)}?`}
      confirm="Name this proxy"
      {...{ run, onOpen }}
    >
      <p>
        Do this only on the member’s own word. Their {card} stops working, and the proxy gets a new one for them. The
        member is told, and can take it back.
      </p>
      <SearchField label="The proxy’s name, address or id" onSearch={setSearch} />
      {search && <Candidates status={status} voters={voters} search={search} />}
    </Confirm>
  );
}

function EndProxy({ status, voters, change, onDone }: Props): ReactNode {
  const card = cardWord(status.manifest);
  const run = async (): Promise<void> => {
    await change.carryOut({
      replace: voters.map(({ id }) => id),
      proxies: voters.map(({ id }) => ({ id, proxy: null })),
    });
    onDone(`The proxy of ${namesOf(voters)} has ended. ${whereCardsGo(status, 'a member')}`);
  };
  return (
    <Confirm label="End the proxy" title="End the proxy?" confirm="End the proxy" run={run} onOpen={change.reset}>
      <LongList items={voters}>
        {(voter) => (
          <>
            <bdi>{voter.proxy?.name}</bdi> stops voting for <bdi>{nameOf(voter)}</bdi>
          </>
        )}
      </LongList>
      <p>
        The member gets a new {card} of their own, and both are told.
        {voters.some(({ standing }) => standing === 'voted') &&
          ' A vote that the proxy has cast counts until the member votes.'}
      </p>
    </Confirm>
  );
}

export function ProxyActions(props: Props): ReactNode {
  const { status, voters } = props;
  if (!status.manifest.proxies) return null;
  return (
    <>
      {voters.every(({ standing, proxyFor }) => standing === 'not-voted' && !proxyFor) && <NameProxy {...props} />}
      {voters.every(({ proxy }) => proxy?.mayEnd) && <EndProxy {...props} />}
    </>
  );
}

/** What else follows when these voters' cards are replaced, or revoked for good. */
export function ProxyEffects({
  status,
  voters,
  replacing,
}: Pick<Props, 'status' | 'voters'> & { replacing: boolean }): ReactNode {
  const [card, principals] = [cardWord(status.manifest), voters.flatMap(({ proxyFor = [] }) => proxyFor)];
  const whom = principals.length > 3 ? counted(principals.length, 'member') : listed(principals);
  return (
    <>
      {voters.some(({ proxy }) => proxy) && (
        <p>
          {replacing
            ? `Where a voter has a proxy, the new ${card} goes to the proxy. But a new address ends a proxy who was named with the member’s ${card}.`
            : 'Their proxy can no longer vote for them.'}
        </p>
      )}
      {principals.length > 0 && (
        <p>
          <strong>They are the proxy of {whom}.</strong>{' '}
          {replacing
            ? `The ${card}s that they hold for others are replaced too.`
            : `That ends, and each of these members gets a new ${card} of their own, unless a vote that is final was cast for them.`}
        </p>
      )}
    </>
  );
}

/** A member with an address is told by email. */
export function ProxyLetters({ status }: Pick<Props, 'status'>): ReactNode {
  const { data } = useVoters({ election: status.id, show: 'by-proxy', limit: ROLL_LIMITS.voters });
  const { length } = data?.voters.filter(({ email }) => email === '') ?? [];
  if (length === 0) return null;
  return (
    <Notice title={`${counted(length, 'member')} with a proxy ${length === 1 ? 'has' : 'have'} no email address`}>
      <p>
        Post them a notice of who votes for them. It holds no code.{' '}
        {status.languages.map((language) => (
          <a key={language} href={pathOf(PROXY_LETTERS_ROUTE, { election: status.id, language })} download>
            Download the notices (PDF{status.languages.length > 1 && `, ${language}`}){' '}
          </a>
        ))}
      </p>
    </Notice>
  );
}
