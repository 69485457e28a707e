import type { ReactNode } from 'react';
import type { Oversight } from '@tabella/shared/api/official';

export interface StageProps {
  oversight: Oversight;
}

/** The panel with the one thing that is happening, or that the official should do next. */
export function Now({ caption, title, children }: { caption: string; title: string; children: ReactNode }): ReactNode {
  return (
    <section className="now" aria-labelledby="now">
      <span className="caption">{caption}</span>
      <h2 id="now" tabIndex={-1}>
        {title}
      </h2>
      {children}
    </section>
  );
}
