import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Page } from '../ui/index.ts';
import { useWording } from './wording.ts';

export function NotFound(): ReactNode {
  const { t } = useWording();
  return (
    <Page title={t('notFound')}>
      <h1>{t('notFound')}</h1>
      <p>{t('notFound.text')}</p>
      <p>{t('notFound.vote')}</p>
      <p>
        <Link className="button" to="/">
          {t('notFound.link')}
        </Link>
      </p>
    </Page>
  );
}
