import { useId, type ComponentProps, type ReactNode } from 'react';
import { useCommonT } from './messages.ts';

interface ControlProps {
  id: string;
  'aria-describedby': string | undefined;
  'aria-invalid': true | undefined;
}

interface Props extends Omit<ComponentProps<'input'>, 'children'> {
  label: ReactNode;
  hint?: ReactNode;
  error?: string | undefined;
  /** For a control other than an `input`: `{(control) => <select {...control} />}`. */
  children?: (control: ControlProps) => ReactNode;
}

export function Field({ label, hint, error, children, id: givenId, ...input }: Props): ReactNode {
  const t = useCommonT();
  const ownId = useId();
  const id = givenId ?? ownId;
  const control: ControlProps = {
    id,
    'aria-describedby': [hint && `${id}-hint`, error && `${id}-error`].filter(Boolean).join(' ') || undefined,
    'aria-invalid': error ? true : undefined,
  };
  return (
    <div className={error ? 'field field-invalid' : 'field'}>
      <label htmlFor={id}>{label}</label>
      {hint && (
        <p className="hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
      {error && (
        <p className="field-error" id={`${id}-error`}>
          <span className="visually-hidden">{t('error')} </span>
          {error}
        </p>
      )}
      {children ? children(control) : <input {...control} {...input} />}
    </div>
  );
}

interface ChoiceProps extends Omit<ComponentProps<'input'>, 'type'> {
  type: 'radio' | 'checkbox';
}

/** A native radio button or checkbox, with its whole row as the target. */
export function Choice({ children, ...input }: ChoiceProps): ReactNode {
  return (
    <label className="choice">
      <input {...input} />
      <span>{children}</span>
    </label>
  );
}
