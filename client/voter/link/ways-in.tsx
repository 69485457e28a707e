import type { ComponentType } from 'react';
import type { Manifest } from '@tabella/shared/election/manifest';
import { CardSignOnPage } from '../sign-on/card-sign-on-page.tsx';
import { StartCodePage, type WayInProps } from './start-code-page.tsx';

/** How a voter who came without a link gets a start code. */
export const WAYS_IN: Record<NonNullable<Manifest['delivery']>, ComponentType<WayInProps>> = {
  print: StartCodePage,
  email: StartCodePage,
  'sign-on': CardSignOnPage,
};
