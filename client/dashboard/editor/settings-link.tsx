import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { settingsPath } from '../paths.ts';

/** To a page of the settings, which then offers the way back to this step of the draft. */
export function SettingsLink({ page, children }: { page: string; children: ReactNode }): ReactNode {
  return (
    <Link to={settingsPath(page)} state={{ draft: useLocation().pathname }}>
      {children}
    </Link>
  );
}
