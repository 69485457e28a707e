/** The form that takes all contests of one paper source. */
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { PAPER_ROUTES, type PaperSource } from '@tabella/shared/api/paper';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { paperBallots } from '@tabella/shared/contests/common/ruling';
import { WholeBallots } from '@tabella/shared/contests/whole-ballots';
import { sum } from '@tabella/shared/count/exact';
import { inRollUnit } from '@tabella/shared/count/weight';
import { fromUtf8 } from '@tabella/shared/crypto/bytes';
import { earlierTotals, isSameSource } from '@tabella/shared/election/paper-votes';
import type { Result } from '@tabella/shared/election/result';
import { Button, ElectionText, ErrorSummary, Field, Notice, useElectionText, type Problem } from '../../ui/index.ts';
import { call } from '../api.ts';
import { Confirm } from '../parts/confirm.tsx';
import { Failure } from '../parts/shell.tsx';
import { counted, number } from '../parts/words.ts';
import { envelopesPath } from '../paths.ts';
import { AfterPage, NotSaved } from './after-page.tsx';
import { ContestSheet } from './contest-sheet.tsx';
import type { Kept } from './kept.ts';
import { paperAllowances, type PaperAllowance } from './paper-allowance.ts';
import { inputId, isTouched, readSheet, sheetIn, sheetOf, type PaperDraft, type Sheet } from './paper-draft.ts';
import { PaperReview } from './paper-review.tsx';
import { usePaperDraft } from './use-paper-draft.ts';

/** With more, each is folded away until it is wanted. */
const MAX_UNFOLDED = 6;
const SOURCE = 'paper-source';

interface Props {
  readonly status: ElectionStatus;
  readonly allowances: readonly PaperAllowance[];
  readonly draft: Kept<PaperDraft>;
}

function Bound({
  status: { manifest },
  allowance,
  source,
}: Pick<Props, 'status'> & { allowance: PaperAllowance; source: string }): ReactNode {
  const { voters, weight, sources } = allowance;
  const cap = manifest.paper?.withoutCard ?? 0;
  const others = sum(sources.filter((each) => !isSameSource(each.source, source)).map(paperBallots));
  return (
    <p className="muted">
      It can take at most {counted(voters + cap, 'paper ballot')}: {counted(voters, 'voter votes', 'voters vote')} on
      paper
      {manifest.weights && `, with a weight of ${inRollUnit(manifest.weights, weight)}`}
      {cap > 0 && `, and up to ${number(cap)} never had a card`}.
      {others > 0 && ` Other sources have ${number(others)} already.`}
    </p>
  );
}

function Corrections({ status, allowances, draft }: Props): ReactNode {
  const load = useMutation({
    async mutationFn(source: string) {
      const sheets: PaperDraft['sheets'] = {};
      for (const { contest, sources } of allowances) {
        const paper = sources.find((each) => each.source === source);
        const blob = paper?.ballots && (await call(BOARD_ROUTES.blob, { election: status.id, blob: paper.ballots }));
        const ballots = blob ? WholeBallots.parse(JSON.parse(fromUtf8(blob) ?? '')) : [];
        if (paper) sheets[contest.id] = sheetOf(status.manifest, contest, paper, ballots);
      }
      draft.change((next) => Object.assign(next, { source, sheets, asked: false }));
    },
  });
  const names = [...new Set(allowances.flatMap(({ sources }) => sources.map(({ source }) => source)))];
  if (names.length === 0) return null;
  return (
    <>
      <p>Enter another source below, or correct one that is on the board. All zeros withdraw it.</p>
      <div className="actions">
        {names.map((source) => (
          <Button key={source} variant="secondary" onClick={() => load.mutate(source)}>
            Correct <bdi>{source}</bdi>
          </Button>
        ))}
      </div>
      <Failure title="Its figures could not be loaded" error={load.error} />
    </>
  );
}

/** Reads what is typed, and has the server check it. */
function useFigures({ status, allowances, draft }: Props, result: Result) {
  const { manifest } = status;
  const say = useElectionText();
  const source = draft.value.source.trim();
  const read = allowances
    .filter(({ contest }) => isTouched(sheetIn(draft.value, contest.id)))
    .map(({ contest }) => ({ contest, ...readSheet(manifest, contest, sheetIn(draft.value, contest.id)) }));
  const request: PaperSource = {
    source,
    contests: read.map(({ entry }) => {
      const earlier = earlierTotals(result.rulings, { contest: entry.contest, source });
      return earlier ? { ...entry, replaces: result.rulings.indexOf(earlier) + 1 } : entry;
    }),
  };
  const typing: Problem[] = [
    ...(source ? [] : [{ message: 'Name the source, such as “By post”.', field: SOURCE }]),
    ...(read.length > 0 ? [] : [{ message: 'Enter the figures of at least one contest.' }]),
    ...read.flatMap(({ contest, faults }) =>
      faults.map(({ field, message }) => ({
        message: `“${say(contest.title)}”: ${message}`,
        field: inputId(contest, field),
      })),
    ),
  ];

  // What was found stays in view while it is mended. A review holds only for what was checked.
  const [found, setFound] = useState<{ at: number; problems: Problem[]; read: typeof read }>();
  const preview = useMutation({
    mutationFn: (body: PaperSource) => call(PAPER_ROUTES.preview, { election: status.id }, body),
  });
  const findings = preview.data?.contests ?? [];
  const check = (): void => {
    const show = (problems: Problem[]): void => setFound((last) => ({ at: (last?.at ?? 0) + 1, problems, read }));
    preview.reset();
    show(typing);
    if (typing.length > 0) return;
    preview.mutate(request, {
      onError: ({ message }) => show([{ message }]),
      onSuccess: ({ contests }) =>
        show(
          read.flatMap(({ contest }, index) => {
            const problem = contests[index]?.problem;
            return problem
              ? [{ message: `“${say(contest.title)}”: ${problem}`, field: inputId(contest, 'title') }]
              : [];
          }),
        ),
    });
  };
  const isReady =
    preview.isSuccess &&
    typing.length === 0 &&
    findings.every(({ problem }) => !problem) &&
    JSON.stringify(preview.variables) === JSON.stringify(request);

  const forget = (): void => {
    preview.reset();
    setFound(undefined);
  };
  return { source, read, request, found, findings, isReady, isChecking: preview.isPending, check, forget };
}

function SourceForm({ result, ...props }: Props & { result: Result }): ReactNode {
  const { status, allowances, draft } = props;
  const { manifest } = status;
  const { source, read, request, found, findings, isReady, isChecking, check, forget } = useFigures(props, result);
  return (
    <>
      <Field
        id={SOURCE}
        label="Source"
        hint="Such as “By post” or “Town hall”. It is public."
        value={draft.value.source}
        maxLength={100}
        autoComplete="off"
        onChange={({ target }) => draft.change((next) => Object.assign(next, { source: target.value, asked: false }))}
      />
      {allowances.map((allowance) => {
        const { contest } = allowance;
        const sheet = sheetIn(draft.value, contest.id);
        const problem = findings.find((each) => each.contest === contest.id)?.problem;
        const change = (edit: (next: Sheet) => unknown): void =>
          draft.change((next) => {
            const own = structuredClone(sheetIn(next, contest.id));
            edit(own);
            Object.assign(next, { sheets: { ...next.sheets, [contest.id]: own }, asked: false });
          });
        const faults = found?.read.find((each) => each.contest.id === contest.id)?.faults ?? [];
        const still = read.find((each) => each.contest.id === contest.id)?.faults ?? [];
        return (
          <ContestPart
            key={contest.id}
            {...{ contest, sheet }}
            folded={allowances.length > MAX_UNFOLDED}
            hasFault={Boolean(problem) || faults.length > 0}
          >
            <Bound {...{ status, allowance, source }} />
            {problem && <p className="field-error">{problem}</p>}
            <ContestSheet
              {...{ manifest, contest, sheet, change }}
              faults={still.filter(({ field }) => faults.some((one) => one.field === field))}
            />
          </ContestPart>
        );
      })}
      <ErrorSummary key={found?.at} problems={found?.problems ?? []} />
      {isReady ? (
        <PaperReview
          {...{ status, request, findings, draft }}
          skipped={allowances.map(({ contest }) => contest.id).filter((id) => !isTouched(sheetIn(draft.value, id)))}
        />
      ) : (
        <div className="actions">
          <Button busy={isChecking} onClick={check}>
            Check the figures
          </Button>
          {read.length > 0 && (
            <Confirm
              label="Start again"
              title="Delete all that is typed here?"
              confirm="Yes, delete it"
              danger
              run={async () => {
                draft.clear();
                forget();
              }}
            >
              <p>What is on the board stays there.</p>
            </Confirm>
          )}
        </div>
      )}
    </>
  );
}

interface PartProps {
  readonly contest: PaperAllowance['contest'];
  readonly sheet: Sheet;
  readonly folded: boolean;
  readonly hasFault: boolean;
  readonly children: ReactNode;
}

function ContestPart({ contest, sheet, folded, hasFault, children }: PartProps): ReactNode {
  const [wanted, setWanted] = useState(!folded);
  const id = inputId(contest, 'title');
  return (
    <section className="paper-contest" aria-labelledby={id}>
      <h2 id={id} tabIndex={-1}>
        <ElectionText text={contest.title} />
      </h2>
      {folded && !hasFault && (
        <Button variant="link" aria-expanded={wanted} aria-describedby={id} onClick={() => setWanted(!wanted)}>
          {wanted ? 'Fold away' : isTouched(sheet) ? 'Show what is entered' : 'Enter its votes'}
        </Button>
      )}
      <div onFocus={() => setWanted(true)}>{(wanted || hasFault) && children}</div>
    </section>
  );
}

function PaperVotes({ status, result }: { status: ElectionStatus; result: Result }): ReactNode {
  const draft = usePaperDraft(status);
  const allowances = paperAllowances(status, result);
  const envelopes = <Link to={envelopesPath(status.id)}>Check the envelopes</Link>;
  if (allowances.length === 0) return <p>Nobody is recorded as voting on paper. {envelopes} first.</p>;
  const isEmpty = !Object.values(draft.value.sheets).some(isTouched);
  return (
    <>
      <p>
        {envelopes} first, and then enter what you counted. <strong>No proof covers these votes</strong>, and every page
        will say so. An empty box is 0. This browser keeps what you type until it is on the board.
      </p>
      {!draft.isSaved && <NotSaved />}
      {draft.value.asked && (
        <Notice title="You have asked a second official to approve this">
          <p>It stays here until they have. If you change it, withdraw that request and ask again.</p>
        </Notice>
      )}
      {isEmpty && <Corrections {...{ status, allowances, draft }} />}
      <SourceForm {...{ status, allowances, draft, result }} />
    </>
  );
}

export function PaperPage(): ReactNode {
  return (
    <AfterPage
      title="Enter paper votes"
      tooEarly={({ result }) => !result && 'Paper votes are entered once the online votes are counted.'}
    >
      {(status) => status.result && <PaperVotes status={status} result={status.result} />}
    </AfterPage>
  );
}
