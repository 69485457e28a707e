/** Charts in which every value is also text, so that the drawing can be hidden from screen readers. */
import { useId, type ReactNode } from 'react';
import { range } from '@tabella/shared/lists';

interface DotChartProps {
  readonly caption: string;
  /** The first is what was measured here. */
  readonly series: readonly string[];
  readonly rows: readonly { name: string; note?: string; values: readonly (number | undefined)[] }[];
  readonly inWords: (value: number) => string;
}

const MAX_AXIS_LABELS = 4;

/** On a logarithmic axis, where a bar's length would mean nothing. */
export function DotChart({ caption, series, rows, inWords }: DotChartProps): ReactNode {
  const logs = rows.flatMap(({ values }) => values.flatMap((value) => (value ? [Math.log10(value)] : [])));
  const least = Math.floor(Math.min(...logs));
  const decades = Math.max(1, Math.ceil(Math.max(...logs)) - least);
  const place = (log: number) => ({ insetInlineStart: `${(100 * Math.max(0, log - least)) / decades}%` });
  const ticks = range(decades + 1, least);
  const labelled = ticks.filter((_, index) => index % Math.ceil(ticks.length / MAX_AXIS_LABELS) === 0);
  return (
    <figure className="chart">
      <figcaption>{caption}</figcaption>
      {series.length > 1 && <Legend names={series} shape="dot" />}
      <ul className="chart-rows">
        {rows.map(({ name, note, values }) => (
          <li key={name}>
            <span className="chart-name">
              {name} {note && <span className="muted">{note}</span>}
            </span>
            <span className="chart-values">
              {values.map(
                (value, index) =>
                  value !== undefined && (
                    <span key={index} className={index > 0 ? 'muted' : undefined}>
                      {series.length > 1 && <i className={`dot series-${index}`} />}
                      <span className="visually-hidden">{series[index]}: </span>
                      {inWords(value)}{' '}
                    </span>
                  ),
              )}
            </span>
            <span className="track" aria-hidden="true">
              {ticks.map((tick) => (
                <i key={`tick ${tick}`} className="tick" style={place(tick)} />
              ))}
              {values.map(
                (value, index) =>
                  value !== undefined && (
                    <i key={index} className={`dot series-${index}`} style={place(Math.log10(value))} />
                  ),
              )}
            </span>
          </li>
        ))}
      </ul>
      <div className="axis" aria-hidden="true">
        {labelled.map((tick) => (
          <span key={tick} style={place(tick)} className={tick === least + decades ? 'last' : undefined}>
            {inWords(10 ** tick)}
          </span>
        ))}
      </div>
      <p className="hint small">From each line to the next is a factor of ten.</p>
    </figure>
  );
}

interface BarChartProps {
  readonly caption: string;
  readonly series: readonly string[];
  /** One value for each series. `summary` says the same in words. */
  readonly rows: readonly { name: string; summary: string; values: readonly number[] }[];
}

export function BarChart({ caption, series, rows }: BarChartProps): ReactNode {
  const longest = Math.max(...rows.map(({ values }) => values.reduce((sum, value) => sum + value)));
  return (
    <figure className="chart">
      <figcaption>{caption}</figcaption>
      {series.length > 1 && <Legend names={series} shape="swatch" />}
      <ul className="chart-rows">
        {rows.map(({ name, summary, values }) => (
          <li key={name}>
            <span className="chart-name">{name}</span>
            <span className="chart-values">{summary}</span>
            <span className="bar" aria-hidden="true">
              {values.map(
                (value, index) =>
                  value > 0 && (
                    <i
                      key={index}
                      className={`series-${index}`}
                      style={{ inlineSize: `${(100 * value) / longest}%` }}
                    />
                  ),
              )}
            </span>
          </li>
        ))}
      </ul>
    </figure>
  );
}

function Legend({ names, shape }: { names: readonly string[]; shape: 'dot' | 'swatch' }): ReactNode {
  return (
    <p className="legend" aria-hidden="true">
      {names.map((name, index) => (
        <span key={name}>
          <i className={`${shape} series-${index}`} />
          {name}
        </span>
      ))}
    </p>
  );
}

interface SwitchProps<Value extends string> {
  readonly legend: string;
  readonly labels: Readonly<Record<Value, string>>;
  readonly value: Value;
  onChange(value: NoInfer<Value>): void;
}

export function Switch<Value extends string>({ legend, labels, value, onChange }: SwitchProps<Value>): ReactNode {
  const name = useId();
  return (
    <fieldset className="options">
      <legend className="visually-hidden">{legend}</legend>
      {(Object.keys(labels) as Value[]).map((each) => (
        <label key={each}>
          <input type="radio" name={name} checked={each === value} onChange={() => onChange(each)} />
          {labels[each]}
        </label>
      ))}
    </fieldset>
  );
}

/** The first cell of each row names it. */
export function Table({ caption, heads, rows }: { caption: string; heads: string[]; rows: string[][] }): ReactNode {
  return (
    <div className="table-scroll" tabIndex={0} role="region" aria-label={caption}>
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {heads.map((head, column) => (
              <th key={head} scope="col" className={column > 0 ? 'number' : undefined}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {cells.map((cell, column) => (
                <td key={column} className="number">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
