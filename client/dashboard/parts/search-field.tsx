import { useEffect, useRef, type ReactNode } from 'react';
import { Field } from '../../ui/index.ts';

const TYPING_PAUSE_MS = 200;

/** What is typed stays out of the page's address, and so out of the browser's history. */
export function SearchField({
  label,
  onSearch,
}: {
  label: string;
  onSearch(search: string | undefined): void;
}): ReactNode {
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  return (
    <Field
      label={label}
      type="search"
      maxLength={300}
      autoComplete="off"
      spellCheck={false}
      onChange={({ target: { value } }) => {
        clearTimeout(timer.current);
        timer.current = setTimeout(() => onSearch(value.trim() || undefined), TYPING_PAUSE_MS);
      }}
    />
  );
}
