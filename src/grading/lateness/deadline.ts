import { InputError } from '../../core/errors.ts';
import { quoted } from '../../core/wording.ts';
import type { Deadline } from '../../results/report-schema.ts';
import type { GradeSettings } from '../folder/record-schema.ts';
import { readTime } from './read-time.ts';

const OFFSET = /[+-]\d\d:\d\d$/;
const MINUTES_A_DAY = 24 * 60;

/** `time` is from `readTime`. */
export function inZone(time: string, timeZone: string): Temporal.ZonedDateTime {
  return OFFSET.test(time)
    ? Temporal.Instant.from(time).toZonedDateTimeISO(timeZone)
    : Temporal.PlainDateTime.from(time).toZonedDateTime(timeZone);
}

function checkedZone(timeZone: string): string {
  try {
    return Temporal.Now.zonedDateTimeISO(timeZone).timeZoneId;
  } catch {
    throw new InputError(
      (option) =>
        `${option('timeZone')} cannot be ${quoted(timeZone)}. Give one such as America/New_York, UTC or +05:30.`,
    );
  }
}

function checkedDue(due: string): string {
  const time = readTime(due);
  if (time) return time;
  throw new InputError(
    (option) => `${option('due')} cannot be ${quoted(due)}. Give a day and a time, as in "2027-01-15 23:59".`,
  );
}

/** Checks the settings of the deadline, and pins the zone that it is assumed to be in. */
export function withDeadline(settings: GradeSettings, earlier: GradeSettings): GradeSettings {
  const { due, timeZone } = settings;
  return {
    ...settings,
    due: due === undefined ? undefined : checkedDue(due),
    timeZone: timeZone === undefined ? undefined : checkedZone(timeZone),
    assumedZone: due === undefined ? undefined : (earlier.assumedZone ?? Temporal.Now.timeZoneId()),
  };
}

/** Undefined if the instructor has set neither a time nor a penalty. */
export function deadlineOf({ due, timeZone, assumedZone = 'UTC', latePenalty }: GradeSettings): Deadline | undefined {
  if (due === undefined && latePenalty === undefined) return undefined;
  const named = timeZone ?? OFFSET.exec(due ?? '')?.[0];
  const zone = named ?? assumedZone;
  return {
    due: due && inZone(due, zone).toString({ timeZoneName: 'never' }),
    timeZone: zone,
    isZoneAssumed: named === undefined,
    latePenalty,
  };
}

/** Days are the calendar's, so a change of the clocks costs nobody a day. */
export function extended(due: Temporal.ZonedDateTime, days: number): Temporal.ZonedDateTime {
  return due.add({ days: Math.floor(days), minutes: Math.round((days % 1) * MINUTES_A_DAY) });
}

/** Seconds do not count: work that is due at 23:59 is on time until midnight. */
export function daysBegun(due: Temporal.ZonedDateTime, submitted: Temporal.ZonedDateTime): number {
  const [from, to] = [due, submitted].map((time) => time.round({ smallestUnit: 'minute', roundingMode: 'floor' }));
  if (to.epochMilliseconds <= from.epochMilliseconds) return 0;
  return from.until(to, { largestUnit: 'day', smallestUnit: 'day', roundingMode: 'ceil' }).days;
}
