/** Between instants and what the clocks show in a time zone. A wall time is written as in 2027-03-01T18:00. */
import { attempt } from '../crypto/attempt.ts';
import { Instant, toInstant } from '../schema.ts';

const DAY_MS = 86_400_000;
const WALL_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?$/;

export function isTimeZone(timeZone: string): boolean {
  return attempt(() => new Intl.DateTimeFormat('en', { timeZone })) !== undefined;
}

/** How far the zone's clocks are ahead of UTC at a moment. */
function offsetMs(moment: number, timeZone: string): number {
  const written = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }).format(moment);
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/.exec(written) ?? [];
  return (sign === '-' ? -1000 : 1000) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds));
}

/** With seconds only if there are any. */
export function wallTimeAt(instant: string | number, timeZone: string): string {
  const moment = new Date(instant).getTime();
  return toInstant(moment + offsetMs(moment, timeZone)).replace(/(:00)?Z$/, '');
}

/**
 * The instants at which the zone's clocks show this time, earliest first: none if they skip it, and two if they
 * repeat it. Undefined if it is no date and time at all.
 */
export function instantsAt(wallTime: string, timeZone: string): string[] | undefined {
  const asUtc = Instant.safeParse(`${wallTime.padEnd(19, ':00')}Z`).data;
  if (!WALL_TIME.test(wallTime) || !asUtc || !isTimeZone(timeZone)) return undefined;
  const shown = Date.parse(asUtc);
  const offsets = new Set([-DAY_MS, 0, DAY_MS].map((shift) => offsetMs(shown + shift, timeZone)));
  return [...offsets]
    .filter((offset) => offsetMs(shown - offset, timeZone) === offset)
    .map((offset) => toInstant(shown - offset))
    .sort();
}

/** A time as an official enters it. Where the clocks show it twice, `pass` says which is meant. */
export interface WallTime {
  readonly time: string;
  readonly pass: 'first' | 'second' | null;
}

export function wallTimeOf(instant: string | number, timeZone: string): WallTime {
  const time = wallTimeAt(instant, timeZone);
  const [, second] = instantsAt(time, timeZone) ?? [];
  if (second === undefined) return { time, pass: null };
  return { time, pass: new Date(instant).getTime() >= Date.parse(second) ? 'second' : 'first' };
}

/** The instant, or what to tell the official. Nothing is guessed. */
export function resolveWallTime(
  { time, pass }: WallTime,
  timeZone: string,
): { instant: string; fault?: undefined } | { instant?: undefined; fault: string } {
  const instants = instantsAt(time, timeZone);
  if (!instants) return { fault: 'Enter a full date and time' };
  const [first, second] = instants;
  if (!first) return { fault: `The clocks in ${timeZone} skip this time when they go forward. Choose another` };
  if (second && !pass) return { fault: `The clocks in ${timeZone} show this time twice. Say which you mean` };
  return { instant: pass === 'second' && second ? second : first };
}

/** As in "Sunday 31 October 2027 at 02:30, Central European Summer Time (UTC+02:00)". */
export function inWords(instant: string, timeZone: string): string {
  const part = (type: string, options: Intl.DateTimeFormatOptions): string =>
    new Intl.DateTimeFormat('en-GB', { timeZone, ...options })
      .formatToParts(Date.parse(instant))
      .find((each) => each.type === type)?.value ?? '';
  const day = Object.entries({ weekday: 'long', day: 'numeric', month: 'long', year: 'numeric' })
    .map(([type, form]) => part(type, { [type]: form }))
    .join(' ');
  const time = wallTimeAt(instant, timeZone).slice(11);
  const note = { '00:00': ' (midnight, as that day begins)', '12:00': ' (noon)' }[time] ?? '';
  const offset = part('timeZoneName', { timeZoneName: 'longOffset' }).replace(/^GMT$/, 'GMT+00:00');
  return `${day} at ${time}${note}, ${part('timeZoneName', { timeZoneName: 'long' })} (${offset.replace('GMT', 'UTC')})`;
}
