import { useEffect } from 'react';

/** A browser can keep a page that was left. Back would then show its vote, or hand its open card, to whoever comes next. */
export function useForgottenOnLeaving(): void {
  useEffect(() => {
    const forget = ({ persisted }: PageTransitionEvent): void => {
      if (!persisted) return;
      document.body.hidden = true;
      location.reload();
    };
    addEventListener('pageshow', forget);
    return () => removeEventListener('pageshow', forget);
  }, []);
}
