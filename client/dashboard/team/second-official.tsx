/** On the page of an election that requires two officials: what waits for the second, and who may be one. */
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { TEAM_ROUTES, type Approvals } from '@tabella/shared/api/team';
import type { ElectionStatus } from '@tabella/shared/board/status';
import { Notice, useDates } from '../../ui/index.ts';
import { call, useAccount } from '../api.ts';
import { Confirm } from '../parts/confirm.tsx';
import { settingsPath } from '../paths.ts';

interface Props {
  status: ElectionStatus;
}

function useApprovals({ id, manifest }: ElectionStatus): Approvals | undefined {
  return useQuery({
    queryKey: ['elections', id, 'approvals'],
    queryFn: () => call(TEAM_ROUTES.approvals, { election: id }),
    refetchInterval: 3000,
    enabled: manifest.twoOfficials === true,
  }).data;
}

function Request({ status, request }: Props & { request: Approvals['requests'][number] }): ReactNode {
  const date = useDates(status.manifest.timeZone);
  const own = useAccount().data?.session?.name === request.askedBy;
  const params = { election: status.id, request: request.id };
  const what = request.what && (
    <p className="requested" tabIndex={request.what.length > 200 ? 0 : undefined}>
      {request.what}
    </p>
  );
  const refusal = own ? 'Withdraw' : 'Decline';
  return (
    <Notice tone="warning" title="A request waits for a second official">
      <p>
        {own ? 'You' : <bdi>{request.askedBy}</bdi>} asked on {date(request.at)}
        {what ? ':' : '.'}
      </p>
      {what}
      {what && (
        <div className="actions">
          {!own && (
            <Confirm
              label="Approve"
              variant="primary"
              title={`Approve what ${request.askedBy} asked?`}
              confirm="Yes, approve"
              run={() => call(TEAM_ROUTES.approve, params, {})}
            >
              {what}
              <p>It is done at once, and cannot be undone. The log names you both.</p>
            </Confirm>
          )}
          <Confirm
            label={refusal}
            title={`${refusal} this request?`}
            confirm={`Yes, ${refusal.toLowerCase()}`}
            run={() => call(TEAM_ROUTES.decline, params, {})}
          >
            {what}
          </Confirm>
        </div>
      )}
    </Notice>
  );
}

export function Requests({ status }: Props): ReactNode {
  const date = useDates(status.manifest.timeZone);
  const { requests = [], officials = [] } = useApprovals(status) ?? {};
  return (
    <>
      {officials.map(
        ({ name, admittedBy, countsFrom }) =>
          countsFrom && (
            <Notice key={name} title={`The account of ${name} is newer than this election`}>
              <p>
                It was admitted by <bdi>{admittedBy}</bdi>, and counts as one of two officials from {date(countsFrom)}.
                If you do not know that this person holds it, have it disabled before then.
              </p>
            </Notice>
          ),
      )}
      {requests.map((request) => (
        <Request key={request.id} status={status} request={request} />
      ))}
    </>
  );
}

export function Officials({ status }: Props): ReactNode {
  const officials = useApprovals(status)?.officials;
  return (
    <section aria-labelledby="officials">
      <h2 id="officials">Officials</h2>
      {officials && (
        <>
          <p>Opening, closing early, new cards and erasing the roll take two of these:</p>
          <ul>
            {officials.map(({ name, admittedBy }) => (
              <li key={name}>
                <bdi>{name}</bdi>
                {admittedBy && <span className="muted"> (admitted by {admittedBy})</span>}
              </li>
            ))}
          </ul>
        </>
      )}
      <Link to={`${settingsPath('log')}?search=${status.id}`}>See who did what</Link>
    </section>
  );
}
