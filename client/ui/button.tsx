import type { ComponentProps, ReactNode } from 'react';

interface Props extends ComponentProps<'button'> {
  variant?: 'primary' | 'secondary' | 'danger' | 'link';
  /** Shows that work is under way and ignores presses. Unlike `disabled`, it keeps the focus. */
  busy?: boolean;
}

/** A link that should look like a button takes the classes itself: `button button-secondary`. */
export function Button({ variant = 'primary', busy = false, className = '', onClick, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      className={`${variant === 'link' ? 'link' : `button button-${variant}`} ${busy ? 'busy' : ''} ${className}`}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    />
  );
}
