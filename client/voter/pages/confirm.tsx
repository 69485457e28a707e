import { useState, type ReactNode } from 'react';
import { useT } from '../../texts/voter.ts';
import { CodeForm, type Objection } from '../codes.tsx';
import { Emphasised, Frame } from '../frame.tsx';
import type { Go } from '../places.ts';

/** `onConfirm` gives false for a code that is not this card's. */
export function ConfirmPage({ onConfirm, go }: { onConfirm: (code: string) => Promise<boolean>; go: Go }): ReactNode {
  const t = useT();
  const [code, setCode] = useState('');
  const confirm = async (typed: string): Promise<Objection | undefined> =>
    (await onConfirm(typed)) ? undefined : { key: 'confirmation.wrong', inField: true };
  return (
    <Frame title={t('confirmation.title')} view="confirm" stage="confirm" uncast onBack={() => go('codes')}>
      <CodeForm kind="confirmation" value={code} onChange={setCode} onSubmit={confirm}>
        <h1>{t('confirmation.title')}</h1>
        <p className="lead">
          <Emphasised text={t('confirmation.intro')} />
        </p>
      </CodeForm>
    </Frame>
  );
}
