import type { ReactNode } from 'react';
import { Notice } from '../../ui/index.ts';

/** In place of an error, for a call that was kept as a request. */
export function Asked({ error }: { error: Error }): ReactNode {
  return (
    <Notice role="status" title="A second official must approve this">
      <p>{error.message}</p>
    </Notice>
  );
}
