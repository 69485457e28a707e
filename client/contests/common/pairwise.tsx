import type { ReactNode } from 'react';
import { at } from '@tabella/shared/lists';
import { Table } from './charts.tsx';
import { NomineeName, useContest } from './contest-context.tsx';

/** `table` follows the order of `ids`. A cell stands out where the row beats the column. */
export function Pairwise(props: { caption: string; ids: readonly string[]; table: readonly number[][] }): ReactNode {
  const { caption, ids, table } = props;
  const { t, amount } = useContest();
  const cell = (row: number, column: number): ReactNode => {
    const [own, other] = [at(at(table, row), column), at(at(table, column), row)];
    if (row === column) return '–';
    return own > other ? (
      <strong className="result-beats">
        <span role="img" aria-label={t('beats')}>
          ▲
        </span>{' '}
        {amount(own)}
      </strong>
    ) : (
      amount(own)
    );
  };
  return (
    <Table
      caption={caption}
      columns={[t('name'), ...ids.map((id) => <NomineeName key={id} id={id} />)]}
      rows={ids.map((id, row) => ({
        key: id,
        label: <NomineeName id={id} />,
        cells: ids.map((_, column) => cell(row, column)),
      }))}
    />
  );
}
