/** What the reader leaves to the official: a decimal mark, who is left out, and an owner's several units. */
import type { ReactNode } from 'react';
import type { DecimalMark, RollOptions, RollReading } from '@tabella/shared/election/roll';
import { callName } from '@tabella/shared/election/roll-table';
import { Choice, type Problem } from '../../ui/index.ts';
import { counted } from '../parts/words.ts';

/** Acknowledging the problems does not get past these. */
export function openQuestions({ source, columns, voters, totalWeight }: RollReading, options: RollOptions): Problem[] {
  const isWeighted = columns.some(({ use }) => use === 'weight');
  const lacking = isWeighted ? voters.filter(({ weight }) => !weight) : [];
  const [first] = lacking;
  const others = lacking.length > 1 ? ` and ${counted(lacking.length - 1, 'other')}` : '';
  const otherwise = 'Correct the file and choose it again, or set the column of weights to “Not used”.';
  if (source.ambiguousWeight && !options.decimal)
    return [{ field: 'roll-decimal', message: `Say what the weight ${source.ambiguousWeight} means.` }];
  return [
    first !== undefined && {
      field: 'roll',
      message: `The weight of ${callName(first)}${others} is missing or cannot be read. ${otherwise}`,
    },
    isWeighted &&
      voters.length > 0 &&
      !first &&
      !totalWeight && {
        field: 'roll',
        message: `The weights have too many digits to be counted exactly. ${otherwise}`,
      },
    source.statuses?.some(({ doubtful }) => doubtful) === true &&
      !options.leaveOut && {
        field: 'roll-status',
        message: 'Say who is left out for their status, or that everyone may vote.',
      },
    source.severalUnits !== undefined &&
      options.sumUnits === undefined && {
        field: 'roll-units',
        message: 'Say whether an owner’s several rows are added up.',
      },
  ].filter((problem) => problem !== false);
}

interface QuestionProps {
  legend: ReactNode;
  error: string | undefined;
  children: ReactNode;
}

function Question({ legend, error, children }: QuestionProps): ReactNode {
  return (
    <fieldset className="roll-question">
      <legend>{legend}</legend>
      {error && <p className="field-error">{error}</p>}
      {children}
    </fieldset>
  );
}

interface Props {
  reading: RollReading;
  options: RollOptions;
  errorOf(field: string): string | undefined;
  onChange(options: RollOptions): void;
}

function Decimal({ reading: { source }, options, errorOf, onChange }: Props): ReactNode {
  const example = source.ambiguousWeight;
  if (!example) return null;
  const [whole, part] = /([1-9]\d{0,2})[.,](\d{3})/.exec(example)?.slice(1) ?? [];
  const [own, other]: [DecimalMark, DecimalMark] = example.includes(',') ? ['comma', 'point'] : ['point', 'comma'];
  const answer = (decimal: DecimalMark, words: string, id?: string): ReactNode => (
    <Choice
      id={id}
      type="radio"
      name="roll-decimal"
      checked={options.decimal === decimal}
      onChange={() => onChange({ ...options, decimal })}
    >
      {words}
    </Choice>
  );
  return (
    <Question legend={`What does the weight ${example} mean?`} error={errorOf('roll-decimal')}>
      {answer(own, `${whole} and ${Number(part)} thousandths: the ${own} marks decimals`, 'roll-decimal')}
      {answer(other, `${whole}${part}: the ${own} separates thousands`)}
    </Question>
  );
}

function Statuses({ reading: { source, columns }, options, errorOf, onChange }: Props): ReactNode {
  const { statuses = [] } = source;
  const { leaveOut } = options;
  if (statuses.length < 2 && !statuses[0]?.doubtful) return null;
  const heading = columns.find(({ use }) => use === 'status')?.heading ?? '';
  const choose = (values: string[] | undefined): void => onChange({ ...options, leaveOut: values });
  const toggle = (value: string, isOut: boolean): void => {
    const values = [...(leaveOut ?? []).filter((other) => other !== value), ...(isOut ? [value] : [])];
    choose(values.length > 0 ? values : undefined);
  };
  return (
    <Question
      legend={
        <>
          Does{' '}
          {heading ? (
            <>
              “<bdi>{heading}</bdi>”
            </>
          ) : (
            'their status'
          )}{' '}
          leave anyone out?
        </>
      }
      error={errorOf('roll-status')}
    >
      {statuses
        .toSorted((left, right) => Number(right.doubtful) - Number(left.doubtful))
        .map(({ value, rows }, index) => (
          <Choice
            key={value}
            id={index === 0 ? 'roll-status' : undefined}
            type="checkbox"
            checked={leaveOut?.includes(value) ?? false}
            onChange={({ target }) => toggle(value, target.checked)}
          >
            Leave out{' '}
            {value === '' ? (
              'those with an empty cell'
            ) : (
              <>
                those with “<bdi>{value}</bdi>”
              </>
            )}{' '}
            ({counted(rows, 'row')})
          </Choice>
        ))}
      <Choice
        type="checkbox"
        checked={leaveOut?.length === 0}
        onChange={({ target }) => choose(target.checked ? [] : undefined)}
      >
        Leave nobody out: everyone listed may vote
      </Choice>
    </Question>
  );
}

function Units({ reading: { source }, options, errorOf, onChange }: Props): ReactNode {
  const { severalUnits } = source;
  if (!severalUnits) return null;
  const answer = (sumUnits: boolean, words: string, id?: string): ReactNode => (
    <Choice
      id={id}
      type="radio"
      name="roll-units"
      checked={options.sumUnits === sumUnits}
      onChange={() => onChange({ ...options, sumUnits })}
    >
      {words}
    </Choice>
  );
  return (
    <Question
      legend={`${counted(severalUnits, 'voter')} ${severalUnits === 1 ? 'is' : 'are'} in several rows. Should their weights be added up?`}
      error={errorOf('roll-units')}
    >
      {answer(true, 'Yes: each row is a unit, and its owner gets one ballot with the sum', 'roll-units')}
      {answer(false, 'No: a row with its own id gets its own ballot, and any other repeat is left out')}
    </Question>
  );
}

export function Questions(props: Props): ReactNode {
  return (
    <>
      <Decimal {...props} />
      <Statuses {...props} />
      <Units {...props} />
    </>
  );
}
