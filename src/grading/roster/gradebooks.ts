// Tells a course system's own gradebook or worksheet from any other class list.
import { squashed } from './names.ts';

export type GradebookSystem = 'canvas' | 'moodle' | 'brightspace';

/** `Participant 12`, in the site's language. */
const PARTICIPANT = /^(\p{L}[\p{L}\p{M}/()·. -]{1,40}?) ?(\d+)$/u;
const PARTICIPANT_WORD =
  /^(particip|teilnehm|partecip|deelnem|deltag|osallistuj|uczestni|ucastni|katılımcı|участни|参加者|参与者)/;

/** In any language, a worksheet's two times differ only by a word in brackets. */
export function isTimeHeading(heading: string): boolean {
  return /[(（].+[)）]$/.test(heading);
}

export function isMoodleWorksheet([head, ...rows]: readonly (readonly string[])[]): boolean {
  const words = new Set(rows.map(([identifier]) => PARTICIPANT.exec(identifier)?.[1]));
  const [word] = words;
  if (words.size !== 1 || word === undefined || PARTICIPANT.test(head[0])) return false;
  return PARTICIPANT_WORD.test(squashed(word)) || head.filter(isTimeHeading).length === 2;
}

export function gradebookOf(table: readonly (readonly string[])[]): GradebookSystem | undefined {
  const head = table[0].map(squashed);
  const idPlace = head[0] === 'lastname' ? 2 : 1;
  const startsLikeCanvas = ['student', 'lastname'].includes(head[0]) && head[idPlace] === 'id';
  if (startsLikeCanvas && head.includes('section')) return 'canvas';
  if (head.includes('endoflineindicator')) return 'brightspace';
  return isMoodleWorksheet(table) ? 'moodle' : undefined;
}
