import { groupBy } from '../../core/group-by.ts';
import { type CourseSystem, type SentFile, sentAs } from './sent-file.ts';

/** `USER-FOLDER - Name - Dec 5, 2024 1149 AM`, as a folder or before ` - file`. Some sites put no space after the name. */
const NAMED =
  /^(\d+)-\d+ - ([^/]{1,200}?) ?- ((?:(?:\d\d?\.? )?\p{L}{3,10}\.?(?: \d\d?)?,? \d{4}|\d{4}-\d\d-\d\d)[^/]{0,20}?)(?:\/| - )(.*)$/su;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const DATE = /^(?:(\d\d?) )?([a-z]{3})[a-z.]*(?: (\d\d?))?,? (\d{4}),? (\d\d?)[_.:]?(\d\d)(?:\s?([ap])\.?m\.?)?$/i;

/** NaN if it is not written in English. */
function timeOf(text: string): number {
  const [, dayBefore, month = '', dayAfter, year, hour, minute, half] = DATE.exec(text.trim()) ?? [];
  const index = MONTHS.indexOf(month.toLowerCase());
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  return index < 0 ? Number.NaN : Date.UTC(Number(year), index, Number(dayBefore ?? dayAfter), hours, Number(minute));
}

export const BRIGHTSPACE: CourseSystem = {
  isNamed: (path) => NAMED.test(path),
  read(files) {
    const readings = files.flatMap((file) => {
      const [, id, name, date, fileName] = NAMED.exec(file.path) ?? [];
      return id ? [{ file, id, name, date, fileName }] : [];
    });
    return [...groupBy(readings, ({ id }) => id).values()].flatMap((own) => {
      const isOneAttempt = own.every(({ date }) => date === own[0].date);
      return own.map(({ file, id, name, date, fileName }): SentFile => {
        const time = timeOf(date);
        const order = Number.isNaN(time) && isOneAttempt ? {} : { attempt: time, isTimed: true };
        return { sender: { name, system: 'brightspace', id }, ...order, ...sentAs(file, fileName) };
      });
    });
  },
};
