import type { Sender } from '../sender.ts';
import { type CourseSystem, peek, sentAs } from './sent-file.ts';

/** `Assignment_user_attempt_TIME_file`, and a receipt that ends in `TIME.txt`. */
const NAMED = /^([^/]+)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$/s;

/** Both the assignment's name and a user's may hold underscores. What all the files share is the assignment's. */
function sharedLength(heads: readonly string[]): number {
  const [first = ''] = heads;
  let length = first.lastIndexOf('_') + 1;
  while (length > 0 && !heads.every((head) => head.startsWith(first.slice(0, length)))) {
    length = first.slice(0, length - 1).lastIndexOf('_') + 1;
  }
  return length;
}

export const BLACKBOARD: CourseSystem = {
  isNamed: (path) => NAMED.test(path),
  async read(files) {
    const readings = files.flatMap((file) => {
      const [, head, time, fileName] = NAMED.exec(file.path) ?? [];
      return head ? [{ file, head, time, fileName }] : [];
    });
    const receipts = new Map<string, { name: string; id: string }>();
    for (const { file, head } of readings.filter(({ fileName }) => fileName === undefined)) {
      const [, name, id] = /^Name: *(.{1,200}) \((.{1,100})\)/.exec(await peek(file)) ?? [];
      if (name && head.endsWith(`_${id}`)) receipts.set(head, { name, id });
    }
    const [receipt] = receipts;
    const prefixLength = receipt
      ? receipt[0].length - receipt[1].id.length
      : sharedLength([...new Set(readings.map(({ head }) => head))]);
    return readings.map(({ file, head, time, fileName }) => {
      const user = head.slice(prefixLength) || head;
      const sender: Sender = { name: user, id: user, ...receipts.get(head), system: 'blackboard' };
      const submittedAt = `${time.slice(0, 10)} ${time.slice(11).replaceAll('-', ':')}`;
      return {
        sender,
        submittedAt,
        attempt: Number(time.replaceAll('-', '')),
        isTimed: true,
        ...sentAs(file, fileName),
      };
    });
  },
};
