import type { ReactNode } from 'react';
import { useMay } from '../api.ts';
import { Item } from './checklist-item.tsx';
import { useEditing } from './editing.ts';
import { SettingsLink } from './settings-link.tsx';
import { needsMailServer } from './settings.ts';

export function MailRemedy(): ReactNode {
  const { oneMachine } = useEditing().installation;
  return useMay('administrator') && oneMachine ? (
    <>
      <SettingsLink page="email">Set up email</SettingsLink>.
    </>
  ) : (
    `Have ${oneMachine ? 'an administrator' : 'the registrar’s operator'} set one up.`
  );
}

/** For a roll with addresses. */
export function MailCheck(): ReactNode {
  const editing = useEditing();
  const { hasMailServer } = editing.installation;
  const isNeeded = needsMailServer(editing);
  return (
    <Item state={hasMailServer ? 'done' : isNeeded ? 'open' : 'advised'} name="Email">
      {isNeeded
        ? 'Voters with an address get a notice of each ballot in their name.'
        : 'Voters with an address are told when their card is used or replaced.'}{' '}
      {hasMailServer ? (
        'A mail server is set.'
      ) : (
        <>
          That takes a mail server. <MailRemedy />
        </>
      )}
    </Item>
  );
}
