/** Where the voter is. Places live in the history's state, so Back works and the address tells the server nothing. */
import { useEffect, useState } from 'react';
import { range } from '@tabella/shared/lists';

/** `change` is a contest's page that leads back to the review. */
export type Place =
  | `${'contest' | 'change'}/${number}`
  | 'review'
  | 'codes'
  | 'codes-differ'
  | 'confirm'
  | 'finalisation'
  | 'finalisation-differs'
  | 'tracker'
  | 'audit'
  | 'receipt'
  | 'practice-start'
  | 'practice-end';

/** Each list begins with the place to which any other is sent. */
export type Places = readonly [Place, ...Place[]];

export const AFTER_SENDING: Places = ['codes', 'codes-differ', 'confirm'];
export const AFTER_CONFIRMING: Places = ['finalisation', 'finalisation-differs', 'receipt'];

export function ballotPlaces(contests: number): Places {
  return [
    'contest/0',
    'review',
    ...range(contests).flatMap((index) => [`contest/${index}`, `change/${index}`] as const),
  ];
}

export function placeAmong(places: Places, wanted: string): Place {
  return places.find((place) => place === wanted) ?? places[0];
}

export function placeInHistory(): string {
  return typeof history.state === 'string' ? history.state : '';
}

/** Whether this tab was showing a cast vote before it was reloaded. */
export const wasAtTheEnd = (): boolean => AFTER_CONFIRMING.some((place) => place === placeInHistory());

/** Back to the start code, as in a new tab. */
export function startAfresh(): void {
  history.replaceState(null, '');
  location.reload();
}

export type Go = (place: Place) => void;

export function usePlace(places: Places, first: string): [Place, Go] {
  const [wanted, setWanted] = useState(first);
  const place = placeAmong(places, wanted);
  useEffect(() => {
    const follow = (): void => setWanted((before) => placeInHistory() || before);
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);
  useEffect(() => history.replaceState(place, ''), [place, wanted]);
  const go: Go = (next) => {
    history.pushState(next, '');
    setWanted(next);
  };
  return [place, go];
}
