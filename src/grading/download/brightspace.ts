import { readTime } from '../lateness/read-time.ts';
import { type CourseSystem, type SentFile, sentAs } from './sent-file.ts';

/** `USER-FOLDER - Name - Dec 5, 2024 1149 AM`, as a folder or before ` - file`. Some sites put no space after the name. */
const NAMED =
  /^(\d+)-\d+ - ([^/]{1,200}?) ?- ((?:(?:\d\d?\.? )?\p{L}{3,10}\.?(?: \d\d?)?,? \d{4}|\d{4}-\d\d-\d\d)[^/]{0,20}?)(?:\/| - )(.*)$/su;

/** NaN if it cannot be read. */
function timeOf(text: string): number {
  return Date.parse(`${readTime(text)}Z`);
}

export const BRIGHTSPACE: CourseSystem = {
  isNamed: (path) => NAMED.test(path),
  read(files) {
    const readings = files.flatMap((file) => {
      const [, id, name, date, fileName] = NAMED.exec(file.path) ?? [];
      return id ? [{ file, id, name, date, fileName }] : [];
    });
    return [...Map.groupBy(readings, ({ id }) => id).values()].flatMap((own) => {
      const isOneAttempt = own.every(({ date }) => date === own[0].date);
      return own.map(({ file, id, name, date, fileName }): SentFile => {
        const time = timeOf(date);
        const order = Number.isNaN(time) && isOneAttempt ? {} : { attempt: time, isTimed: true };
        return { sender: { name, system: 'brightspace', id }, submittedAt: date, ...order, ...sentAs(file, fileName) };
      });
    });
  },
};
