// Canvas names a file `NAME[_LATE]_USER_ATTACHMENT_file`, or `[LATE_]anon_ID_ATTACHMENT_file`.

import { parse } from 'node:path/posix';
import type { ListedFile } from '../../platform/archive.ts';
import { soundsLikeTeam } from '../roster/names.ts';
import type { Sender } from '../sender.ts';
import { type Acquaintance, type CourseSystem, peek, type SentFile, sentAs } from './sent-file.ts';

const NAMED = /^(?=[^/]*$)([^/]*?)(_LATE)?_(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)$/is;
const ANONYMOUS = /^(?=[^/]*$)(LATE_)?(anon_\w{5})_(?:(\d+)_(.+)|(?:text|link)\.html)$/s;
/** What Canvas adds to a name that its owner has used before. */
const MARK = /-([1-7]|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.[A-Za-z]\w{0,10}){1,3}$|$)/;
const ASSIGNMENT_WORD = /^(lab|hw|homework|assignment|project|exercise|ex|task|week|pa|part)$/i;
/** Groups are numbered from 1, and users' ids are nearly always larger. */
const MAX_GROUP_NUMBER = 99;

interface Reading {
  readonly listed: ListedFile;
  readonly name: string;
  readonly user: string;
  readonly late: boolean;
  readonly isAnonymous?: boolean;
  readonly attachment?: string;
  readonly fileName?: string;
}

function firstReading(listed: ListedFile): Reading[] {
  const anonymous = ANONYMOUS.exec(listed.path);
  if (anonymous) {
    const [, late, user, attachment, fileName] = anonymous;
    return [{ listed, name: user, user, late: Boolean(late), isAnonymous: true, attachment, fileName }];
  }
  const [, name, late, user, attachment, fileName] = NAMED.exec(listed.path) ?? [];
  return user === undefined ? [] : [{ listed, name, user, late: Boolean(late), attachment, fileName }];
}

/** In `team_1_104_9007_a.py` the first number is part of a group's name. In `lee_7_109_8_puzzle.py` it is not. */
function readAll(files: readonly ListedFile[], known: Acquaintance): Reading[] {
  const readings = files.flatMap(firstReading);
  const byAttachment = Map.groupBy(readings, ({ user, attachment }) => `${user} ${attachment}`);
  const usersByName = new Map(
    [...Map.groupBy(readings, ({ name }) => name)].map(([name, own]) => [name, new Set(own.map(({ user }) => user))]),
  );
  return readings.map((reading) => {
    const { listed, name, user, late, isAnonymous, attachment = '', fileName = '' } = reading;
    const [, next, rest] = /^(?:(\d+)_(.+)|(?:text|link)\.html)$/s.exec(fileName) ?? [];
    const isText = /^(text|link)\.html$/.test(fileName);
    if (late || isAnonymous || (next === undefined && !isText)) return reading;
    const isShared = (byAttachment.get(`${user} ${attachment}`)?.length ?? 0) > 1;
    const isNumberedGroup =
      Number(user) <= MAX_GROUP_NUMBER &&
      (isText || Number(next) > Number(attachment)) &&
      (soundsLikeTeam(name) || (usersByName.get(name)?.size ?? 0) > 1);
    const [isUser, isAttachmentUser] = [known.isCanvasUser(user), known.isCanvasUser(attachment)];
    const isGroup = isUser === isAttachmentUser ? isShared || isNumberedGroup : isAttachmentUser;
    return isGroup
      ? { listed, name: `${name}_${user}`, user: attachment, late, attachment: next, fileName: rest }
      : reading;
  });
}

/** In a real download a user has one name, an attachment comes once, and no student has two files of one name. */
function countPlausible(files: readonly ListedFile[], known: Acquaintance): number {
  const readings = readAll(files, known);
  const doubtful = new Set(
    readings.filter(({ name, user }) => ASSIGNMENT_WORD.test(name) && !known.isCanvasUser(user)),
  );
  const repeats = [
    ...Map.groupBy(readings, ({ user, attachment }) => attachment ?? `text ${user}`).values(),
    ...Map.groupBy(readings, ({ user, fileName }) => `${user} ${fileName}`).values(),
  ].filter(({ length }) => length > 1);
  const renamed = [...Map.groupBy(readings, ({ user }) => user).values()].filter((own) =>
    own.some(({ name }) => name !== own[0].name),
  );
  for (const reading of [...repeats, ...renamed].flat()) doubtful.add(reading);
  return readings.length - doubtful.size;
}

/** One user's files. A mark is taken off unless that would merge two files, or another file mentions the marked name. */
async function withOwnNames(own: readonly Reading[]): Promise<SentFile[]> {
  const unmarked = ({ fileName = '' }: Reading): string => fileName.replace(MARK, '');
  const hasMarks = own.some((reading) => unmarked(reading) !== (reading.fileName ?? ''));
  const texts = hasMarks && own.length > 1 ? await Promise.all(own.map(({ listed }) => peek(listed))) : [];
  const alike = Map.groupBy(
    own.toSorted((a, b) => Number(a.attachment) - Number(b.attachment)),
    unmarked,
  );
  return [...alike].flatMap(([original, copies]) => {
    const isPair =
      copies.length === 2 && copies[0].fileName === original && MARK.exec(copies[1].fileName ?? '')?.[1] === '1';
    return copies.map(({ listed, name, user, late, isAnonymous, fileName }, index) => {
      const stem = parse(fileName ?? '').name;
      const isMentioned = texts.some((text, place) => own[place].listed !== listed && text.includes(stem));
      const path = isPair || (copies.length === 1 && !isMentioned) ? original : fileName;
      const sender: Sender = { name: name || user, system: 'canvas', id: user, isAnonymous };
      return { sender, late, isSentAgain: isPair && index === 1, ...sentAs(listed, path) };
    });
  });
}

export const CANVAS: CourseSystem = {
  isNamed: (path) => ANONYMOUS.test(path) || NAMED.test(path),
  countPlausible,
  async read(files, known) {
    const sent: SentFile[] = [];
    for (const own of Map.groupBy(readAll(files, known), ({ user }) => user).values())
      sent.push(...(await withOwnNames(own)));
    return sent;
  },
};
