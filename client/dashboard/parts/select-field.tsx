import type { ReactNode } from 'react';
import { Field } from '../../ui/index.ts';

interface SelectProps {
  label: ReactNode;
  id?: string;
  hint?: string;
  error?: string | undefined;
  value: string;
  options: readonly (readonly [value: string, text: string])[];
  onChange(value: string): void;
}

export function SelectField({ value, options, onChange, ...field }: SelectProps): ReactNode {
  return (
    <Field {...field}>
      {(control) => (
        <select {...control} value={value} onChange={({ target }) => onChange(target.value)}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
