import type { ReactNode } from 'react';
import { Button, Page } from '../../ui/index.ts';
import { SET_UP } from '@tabella/mixnet/core/visit/texts';

interface Props {
  title: string;
  caption?: string | undefined;
  onBack?: (() => void) | undefined;
  children: ReactNode;
}

export function Frame({ title, caption, onBack, children }: Props): ReactNode {
  return (
    <Page title={title} view={title} home={null} about={false} languageSwitch={false}>
      {onBack && (
        <p>
          <Button variant="link" onClick={onBack}>
            {SET_UP.back}
          </Button>
        </p>
      )}
      {caption !== undefined && <p className="caption">{caption}</p>}
      <h1>{title}</h1>
      {children}
    </Page>
  );
}
