import type { ReactNode } from 'react';

const STATES = {
  done: ['Done', 'success'],
  open: ['To do', 'error'],
  waiting: ['Waiting', 'info'],
  advised: ['Advised', 'warning'],
  weak: ['Weak', 'warning'],
};

export function Item({
  state,
  name,
  children,
}: {
  state: keyof typeof STATES;
  name: ReactNode;
  children: ReactNode;
}): ReactNode {
  const [text, tone] = STATES[state];
  return (
    <li>
      <strong>{name}</strong> <span className={`tag tag-${tone}`}>{text}</span>
      <div>{children}</div>
    </li>
  );
}
