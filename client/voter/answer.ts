import { useEffect, useState } from 'react';
import type { Failure } from './failure.ts';

/** The answer to a request that is harmless to repeat, and a way to repeat it. */
export function useAnswer<T>(request: () => Promise<T | Failure>): [T | Failure | undefined, () => void] {
  const [answer, setAnswer] = useState<T | Failure>();
  useEffect(() => {
    if (answer === undefined) void request().then(setAnswer);
  }, [answer, request]);
  return [answer, () => setAnswer(undefined)];
}
