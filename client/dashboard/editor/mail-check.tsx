import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { MAIL_ROUTES } from '@tabella/shared/api/mail';
import { call, useMay } from '../api.ts';
import { settingsPath } from '../paths.ts';
import { Item } from './checklist-item.tsx';
import { useEditing } from './editing.ts';

/** For a roll with addresses. Only an administrator may see whether a mail server is set. */
export function MailCheck(): ReactNode {
  const { oneMachine } = useEditing().installation;
  const isAdministrator = useMay('administrator');
  const smtp = useQuery({
    queryKey: ['smtp', 'checklist'],
    queryFn: () => call(MAIL_ROUTES.smtp, {}),
    enabled: isAdministrator,
  }).data;
  const remedy =
    oneMachine && isAdministrator ? (
      <Link to={settingsPath('email')}>Set up email</Link>
    ) : (
      `Make sure that ${oneMachine ? 'an administrator' : 'the registrar’s operator'} has set one up.`
    );
  return (
    <Item state={smtp?.settings ? 'done' : 'advised'} name="Email">
      Voters with an address are told when their card is used or replaced.{' '}
      {smtp?.settings ? 'A mail server is set.' : <>That takes a mail server. {remedy}</>}
    </Item>
  );
}
