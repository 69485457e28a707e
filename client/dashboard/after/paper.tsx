/** The form for the totals of paper ballots. */
import { useState, type ReactNode } from 'react';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import type { ElectionStatus } from '@tabella/shared/board/status';
import { candidatesOf, type Contest } from '@tabella/shared/contests/contest';
import type { PaperTotals } from '@tabella/shared/contests/kind';
import { paperBallots, paperInForce, paperRows } from '@tabella/shared/contests/paper';
import type { Text } from '@tabella/shared/election/text';
import { at, range } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { Field, useElectionText } from '../../ui/index.ts';
import { call } from '../api.ts';
import { SelectField } from '../editor/fields.tsx';
import { Confirm } from '../parts/confirm.tsx';
import { counted, listed } from '../parts/words.ts';

const TURNOUT = { valid: 'Valid ballots', blank: 'Blank ballots', invalid: 'Invalid ballots' } as const;

interface Line {
  readonly id: string;
  readonly name: string;
  /** One for each count. */
  readonly labels: readonly string[];
}

function linesOf(contest: Contest, say: (text: Text) => string): Line[] {
  const named = [...candidatesOf(contest), ...(contest.kind === 'list' ? contest.lists : [])];
  const names = new Map(named.map(({ id, name }) => [id, say(name)]));
  return (paperRows(contest) ?? []).map(({ id, width }) => {
    const name = names.get(id) ?? (id === 'yes' ? 'Yes' : 'No');
    if (width === 1) return { id, name, labels: [name] };
    if (contest.kind === 'list') return { id, name, labels: ['Ballots that name it', 'Their unused lines'] };
    return {
      id,
      name,
      labels:
        'grades' in contest
          ? contest.grades.map((grade) => say(grade.name))
          : range(width).map((score) => counted(score, 'point')),
    };
  });
}

function totalsIn(form: FormData, contest: string, lines: readonly Line[]): PaperTotals {
  // A point or a comma could group digits or begin decimals, so neither is read.
  const count = (name: string, label: string): number => {
    const typed = String(form.get(name)).trim() || '0';
    return /^\d{1,8}$/.test(typed)
      ? Number(typed)
      : fail('malformed', `${label}: enter a whole number in digits alone, not “${typed}”.`);
  };
  return {
    type: 'paper',
    contest,
    source: String(form.get('source')).trim() || fail('malformed', 'Name the source, such as a polling station.'),
    withoutCard: count('withoutCard', 'Voters without a live card'),
    valid: count('valid', TURNOUT.valid),
    blank: count('blank', TURNOUT.blank),
    invalid: count('invalid', TURNOUT.invalid),
    totals: lines.map(({ id, name, labels }) => ({
      id,
      counts: labels.map((_, index) => count(`${id} ${index}`, name)),
    })),
  };
}

function Sheet({ contest, earlier }: { contest: Contest; earlier: PaperTotals | undefined }): ReactNode {
  const lines = linesOf(contest, useElectionText());
  const count = (name: string, label: string, value: number | undefined): ReactNode => (
    <Field
      key={name}
      name={name}
      label={<bdi>{label}</bdi>}
      defaultValue={value}
      inputMode="numeric"
      autoComplete="off"
    />
  );
  return (
    <>
      <Field
        name="source"
        label="Source"
        hint="Such as “Town hall” or “By post”. It is public."
        defaultValue={earlier?.source}
        readOnly={Boolean(earlier)}
        maxLength={100}
      />
      <Field
        name="withoutCard"
        label="Voters without a live card"
        hint="Those entitled to vote here who were struck off or never had a card, whether or not they voted. They raise the number of eligible voters, so count each in one source only."
        className="short"
        defaultValue={earlier?.withoutCard}
        inputMode="numeric"
        autoComplete="off"
      />
      <div className="tally-sheet">
        {(['valid', 'blank', 'invalid'] as const).map((key) => count(key, TURNOUT[key], earlier?.[key]))}
      </div>
      <h3>{lines.every(({ labels }) => labels.length > 1) ? 'Ballots for each rating' : 'Votes'}</h3>
      {'maxScore' in contest || 'grades' in contest ? (
        <p className="hint">Count a rating that was left out as the lowest.</p>
      ) : null}
      <div className="tally-sheet">
        {lines.map(({ id, name, labels }, row) => {
          const fields = labels.map((label, index) =>
            count(`${id} ${index}`, label, earlier?.totals[row]?.counts[index]),
          );
          return labels.length === 1 ? (
            fields
          ) : (
            <fieldset key={id}>
              <legend dir="auto">{name}</legend>
              <div className="tally-sheet">{fields}</div>
            </fieldset>
          );
        })}
      </div>
    </>
  );
}

function PaperDialog({
  election,
  contests,
  earlier,
}: {
  election: string;
  contests: readonly Contest[];
  earlier?: PaperTotals;
}): ReactNode {
  const say = useElectionText();
  const [chosen, setChosen] = useState(earlier?.contest);
  const contest = contests.find(({ id }) => id === chosen) ?? at(contests, 0);
  return (
    <Confirm
      label={earlier ? `Correct ${earlier.source}` : 'Add paper totals'}
      variant={earlier ? 'link' : 'secondary'}
      title="Paper totals"
      confirm="Put them on the board"
      run={(form) => call(OFFICIAL_ROUTES.rule, { election }, totalsIn(form, contest.id, linesOf(contest, say)))}
    >
      <p>
        <strong>No proof covers these totals</strong>, and every page will say so. They replace earlier totals of the
        same source, and all zeros withdraw it. An empty field is 0.
      </p>
      {!earlier && (
        <SelectField
          label="Contest"
          value={contest.id}
          options={contests.map(({ id, title }) => [id, say(title)])}
          onChange={setChosen}
        />
      )}
      <Sheet key={contest.id} contest={contest} earlier={earlier} />
    </Confirm>
  );
}

export function PaperBallots({ status: { id: election, manifest, result } }: { status: ElectionStatus }): ReactNode {
  const say = useElectionText();
  const contests = manifest.contests.filter(paperRows);
  const others = manifest.contests.filter((contest) => !contests.includes(contest));
  const entered = contests.flatMap((contest) =>
    paperInForce(result?.rulings ?? [], contest.id).map((paper) => ({ contest, paper })),
  );
  return (
    <>
      {entered.length === 0 && contests.length > 0 && <p>If some voted on paper, add those totals for each contest.</p>}
      {entered.map(({ contest, paper }) => (
        <p key={`${contest.id} ${paper.source}`}>
          {counted(paperBallots(paper), 'paper ballot')} in “<bdi>{say(contest.title)}</bdi>”.{' '}
          <PaperDialog {...{ election, contests }} earlier={paper} />
          {paperBallots(paper) > paper.withoutCard && (
            <span className="choice-note">
              Some of these voters held a live card. Look them up in the list of voters, to be sure that none also voted
              online.
            </span>
          )}
        </p>
      ))}
      {others.length > 0 && (
        <p className="muted small">
          No totals can be added to <bdi>{listed(others.map(({ title }) => `“${say(title)}”`))}</bdi>, where the count
          needs each whole ballot. With paper ballots, the result here is only a part: download the decrypted ballots,
          and count them together with the paper ones elsewhere.
        </p>
      )}
      {contests.length > 0 && <PaperDialog {...{ election, contests }} />}
    </>
  );
}
