// Reads a time as course systems, spreadsheets and people write it, in any of the usual languages.

const LOCALES = 'en de fr es pt it nl ca sv nb da fi pl cs sk hu ro tr el ru uk id'.split(' ');
const YEAR_FIRST = /^(?<year>\d{4}) ?[-/.年년] ?(?<month>\d\d?) ?[-/.月월] ?(?<day>\d\d?)(?<rest>\D.*)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})(\D.*)$/;
const WITH_MONTH_NAME = /^(.*?)\b(\d{4})\b(.*)$/;
/** Brightspace writes 1149 AM. */
const CLOCK = /(?<!\d)(\d\d?)[:.h_]?(\d\d)(?:[:.](\d\d)(?:\.\d+)?)?(?!\d)(.*)$/;
/** All that may follow the clock. A zone such as CST may not, since it has several meanings. */
const ENDING = /^ ?(?:[ap]\.? ?m\.?|uhr|uur|h)? ?(?:(z|utc|gmt)|(?:utc|gmt)? ?([+-]\d\d):?(\d\d))?$/;
const AFTERNOON = /(?<!\p{L})p\.? ?m\b|午後|下午|오후/u;
const MORNING = /(?<!\p{L})a\.? ?m\b|午前|上午|오전/u;

interface DateAndRest {
  readonly year: string;
  readonly month: string | number;
  readonly day: string;
  readonly rest: string;
}

let months: Map<string, number> | undefined;

/** Each month's long and short name, as it stands in a date. */
function monthNames(): Map<string, number> {
  const names = LOCALES.flatMap((locale) =>
    (['long', 'short'] as const).flatMap((month) => {
      const format = new Intl.DateTimeFormat(locale, { day: 'numeric', month, timeZone: 'UTC' });
      return Array.from({ length: 12 }, (_, index): [string, number] => {
        const name = format.formatToParts(Date.UTC(2000, index)).find(({ type }) => type === 'month')?.value ?? '';
        return [name.toLowerCase().replace(/^de |^d’|\.$/g, ''), index + 1];
      });
    }),
  );
  return new Map([...names, ['sept', 9]]);
}

/** With slashes, 1/2 is in January to some and in February to others, and so is not read. */
function numericDate(text: string): DateAndRest | undefined {
  const [, first, separator, second, year, rest] = YEAR_LAST.exec(text) ?? [];
  if (year === undefined) return YEAR_FIRST.exec(text)?.groups as DateAndRest | undefined;
  if (separator === '.' || Number(first) > 12 || Number(first) === Number(second))
    return { year, month: second, day: first, rest };
  return Number(second) > 12 ? { year, month: first, day: second, rest } : undefined;
}

function namedDate(text: string): DateAndRest | undefined {
  const [, start = '', year, rest] = WITH_MONTH_NAME.exec(text) ?? [];
  const [day, ...otherNumbers] = start.match(/\d+/g) ?? [];
  if (day === undefined || otherNumbers.length > 0) return undefined;
  months ??= monthNames();
  // A weekday such as "mar" comes first.
  const month = months.get(start.match(/\p{L}+/gu)?.findLast((word) => months?.has(word)) ?? '');
  return month === undefined ? undefined : { year, month, day, rest };
}

/** In ISO 8601, to the minute unless the text has seconds, and with an offset if it has one. Undefined if it is no clear time. */
export function readTime(typed: string): string | undefined {
  const text = typed.slice(0, 200).normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
  const date = numericDate(text) ?? namedDate(text);
  const [, hours, minute, second, tail] = CLOCK.exec(date?.rest ?? '') ?? [];
  const [ending, utc, offsetHours, offsetMinutes] = ENDING.exec(tail) ?? [];
  if (!date || hours === undefined || ending === undefined) return undefined;
  const half = AFTERNOON.test(date.rest) ? 12 : MORNING.test(date.rest) ? 0 : undefined;
  const hour = half === undefined || Number(hours) > 12 ? hours : (Number(hours) % 12) + half;
  const offset = utc ? '+00:00' : offsetHours ? `${offsetHours}:${offsetMinutes}` : '';
  const two = (...parts: (string | number)[]): string[] => parts.map((part) => String(part).padStart(2, '0'));
  const clock = two(hour, minute, ...(second ? [second] : [])).join(':');
  const time = `${two(date.year, date.month, date.day).join('-')}T${clock}${offset}`;
  try {
    Temporal.PlainDateTime.from(time);
    return time;
  } catch {
    return undefined;
  }
}
