// All that the judge has to say about a submission as a whole. Results keep these as data, and so code can decide what
// each reader sees without looking at any words.
import { grouped, listed, oneLine, plural, quoted } from './wording.ts';

/** A student may read what is for students. The staff read everything. */
export type Audience = 'student' | 'staff';

/** How the reader would give the options that settle a doubt. One that their command lacks is left out. */
export interface Remedies {
  readonly entry?: string;
  readonly language?: string;
}

interface Wording<Data> {
  readonly audience: Audience;
  readonly text: (data: Data) => string;
  /** For the staff alone, whatever the audience is. */
  readonly advice?: (remedies: Remedies, data: Data) => string | undefined;
}

type Words<Data> = [text: Wording<Data>['text'], advice?: Wording<Data>['advice']];

const toStudent = <Data = object>(...[text, advice]: Words<Data>): Wording<Data> => ({
  audience: 'student',
  text,
  advice,
});
const toStaff = <Data = object>(...[text, advice]: Words<Data>): Wording<Data> => ({ audience: 'staff', text, advice });

interface Path {
  readonly path: string;
}
interface Paths {
  readonly paths: readonly string[];
}
/** What to call the submission. */
interface Subject {
  readonly name: string;
}

const shown = (path: string): string => quoted(path, 100);

/** Why a submission has no score, or was not run to its end. These make a result's `message`. */
const CAUSES = {
  'nothing-submitted': toStudent(() => 'Nothing was submitted.'),
  'no-files': toStudent(() => 'The submission holds no file.'),
  'path-outside': toStudent<Subject & Path>(({ name, path }) => `${name}: the path ${shown(path)} leads outside it.`),
  'bad-path': toStudent<Subject & Path>(
    ({ name, path }) => `${name}: the path ${shown(path)} is too long, or is no file name.`,
  ),
  'file-and-folder': toStudent<Subject & Path>(
    ({ name, path }) => `${name}: ${shown(path)} is both a file and a folder.`,
  ),
  'too-large': toStudent<Subject & { megabytes: number }>(
    ({ name, megabytes }) => `${name} is larger than ${megabytes} MB, unpacked. Give only the program's own files.`,
  ),
  'too-many-files': toStudent<Subject & { count: number }>(
    ({ name, count }) => `${name} has more than ${grouped(count)} files. Give only the program's own files.`,
  ),
  'too-many-sources': toStudent<Subject & { count: number }>(
    ({ name, count }) => `${name} holds over ${count} source files. Give only the program's own.`,
  ),
  'nested-too-deep': toStudent<Subject & Path & { depth: number }>(
    ({ name, path, depth }) => `${name}: ${shown(path)} lies in archives nested more than ${depth} deep.`,
  ),
  'unreadable-file': toStudent<Subject & Path & { cause: string }>(
    ({ name, path, cause }) => `${name}: ${shown(path)} cannot be read: ${cause}.`,
  ),
  'linked-source': toStudent<Subject & Path>(
    ({ name, path }) => `${name}: ${shown(path)} is a link, which is never followed. Put the file itself in its place.`,
    ({ entry }) => entry && `If the program does not need it, name the file to start from with ${entry}.`,
  ),
  'not-text': toStudent<Subject & Path>(
    ({ name, path }) => `${name}: ${path} is not UTF-8 text. Save it as plain text, in UTF-8.`,
  ),
  'no-program': toStudent<Subject & Paths & { extensions: readonly string[] }>(
    ({ name, paths, extensions }) =>
      `${name} holds no program, ${paths.length > 0 ? `only ${listed(paths)}` : 'no files'}. ` +
      `Give a source file (${extensions.join(' ')}) or an executable.`,
    ({ language }) => language && `Or name the language with ${language}.`,
  ),
  'several-programs': toStudent<Subject & Paths>(
    ({ name, paths }) => `${name} holds more than one program: ${listed(paths)}.`,
    ({ entry }) => entry && `Choose one with ${entry}, or remove the others.`,
  ),
  'no-function': toStudent<Subject & { names: readonly string[] }>(
    ({ name, names }) =>
      `${name} does not define ${listed(names, 10, ' or ')}, which this problem calls in Python, Java, C++, JavaScript or TypeScript.`,
    () => 'If the student chose another name, add a call of it to the list in call.function.',
  ),
  'no-way-to-call': toStudent<{ count: number; outcome: string }>(
    ({ count, outcome }) =>
      `The program gave no answer to an easy board, in any of ${plural(count, 'way')} of giving it one. It may be broken, or ask for its input in a way of its own. The first way came to this: ${outcome}`,
    () => 'Read how it takes its input, and add that way to call.otherwise.',
  ),
  'forbidden-import': toStudent<{ modules: readonly string[] }>(
    ({ modules }) => `The program imports ${listed(modules)}, which this problem does not allow.`,
  ),
  'unknown-entry': toStaff<Subject & Path & Paths>(
    ({ name, path }) => `${name} has no single file ${quoted(path, 200)}.`,
    ({ entry }, { paths }) => entry && `Give ${entry} one of: ${listed(paths)}.`,
  ),
  'unknown-language': toStudent<Subject & Path & { language: string }>(
    ({ name, path, language }) => `${name}: ${oneLine(path)} is ${language}, which tilejudge cannot run.`,
    () => 'Add the language to languages.json.',
  ),
  'missing-import': toStudent<{ modules: readonly string[]; language: string; install?: string }>(
    ({ modules, language }) =>
      `The program needs ${modules.map(shown).join(' and ')}, which ${modules.length > 1 ? 'are' : 'is'} ` +
      `neither among its own sources nor installed for ${language} here.`,
    () => 'Put its source beside the program, or install it.',
  ),
  'sealed-file': toStudent<Path & { program: string }>(
    ({ path, program }) =>
      `${shown(program)} did not pass, and the real program may be in ${shown(path)}, which tilejudge cannot open.`,
    ({ entry }) => `Unpack it and grade that student again${entry ? `, or accept the result with ${entry}` : ''}.`,
  ),
  'unordered-attempts': toStaff(
    () => 'There are several attempts, and their dates cannot be read. Remove all but the last.',
  ),
  'kept-files-damaged': toStaff<Path>(
    ({ path }) => `The copy of this submission in ${path} is damaged or missing. Grade this student's files again.`,
  ),
  'not-judged': toStaff(() => 'This submission has not been judged yet. Run grade again.'),
  'missing-feature': toStudent<{ feature: string; version: string }>(
    ({ feature, version }) => `The program seems to need ${feature}, but this machine has ${version}.`,
    () => 'Judge it with that toolchain.',
  ),
  'compile-error': toStudent(() => 'The program did not compile.'),
  'out-of-time': toStudent<{ seconds: number }>(
    ({ seconds }) => `Judging was stopped after ${seconds} s, to end within the autograder's time.`,
  ),
  /** Its words may name the machine's paths, or quote a hidden board. */
  'judge-failed': toStaff<{ cause: string }>(({ cause }) => cause),
};

/** What was decided on the student's behalf, or is worth a look. These make a result's `notes`. */
const NOTES = {
  'entry-chosen': toStudent<Path & Paths>(
    ({ path, paths }) => `Took ${oneLine(path)} as the program, and left out ${listed(paths)}.`,
    ({ entry }) => entry && `${entry} chooses another.`,
  ),
  'links-left-out': toStudent<Paths>(({ paths }) => `Links are never followed. Left out ${listed(paths)}.`),
  /** The words come from the language's table. */
  'build-note': toStudent<{ note: string }>(({ note }) => note),
  'constant-answer': toStudent<{ groups: readonly string[] }>(
    ({ groups }) =>
      `One answer was given to every board, so it does not earn the points of ${listed(groups)} where it is right.`,
  ),
  'other-way': toStudent<{ number: number }>(
    ({ number }) =>
      `The program takes its input in another way than the problem's own: number ${number} of call.otherwise.`,
  ),
  'sent-twice': toStudent(() => 'A file was sent more than once. The latest copy was graded.'),
  'submit-one-program': toStudent(() => 'Submit the source files of one program, with one entry point.'),
  'unrun-tests': toStudent(() => 'Tests that were not run earn no points.'),
  /** From a report that has only the words. */
  'stored-note': toStaff<{ note: string }>(({ note }) => note),
};

/** Who a submission belongs to. These are notes too, and depend on the roster and not on the files. */
const ROSTER_NOTES = {
  'not-on-roster': toStaff(() => 'Not found on the roster.'),
  namesake: toStaff<{ students: readonly string[] }>(
    ({ students }) => `The roster does not tell which student this is: ${listed(students)}.`,
  ),
  'clues-differ': toStaff<{ clues: readonly string[] }>(
    ({ clues }) => `The evidence conflicts: ${clues.join(', but ')}.`,
  ),
  'claimed-twice': toStaff<{ student: string; rows: readonly string[] }>(
    ({ student, rows }) => `Several submissions seem to be from ${oneLine(student)}: ${listed(rows)}.`,
    () => 'Remove each row that should not count, with adjust.',
  ),
  'team-unknown': toStaff(
    () => "This is a team, and no roster names its members. Give one that has each student's group.",
  ),
  'group-name': toStaff<{ name: string }>(
    ({ name }) => `Sent as ${shown(name)}. If that is a group, its other members need a roster with a group column.`,
  ),
  'may-be-theirs': toStaff(() => 'A submission that could not be matched may be theirs.'),
};

const CATALOGUE = { ...CAUSES, ...NOTES, ...ROSTER_NOTES };

export type Code = keyof typeof CATALOGUE;
export type DataOf<C extends Code> = Parameters<(typeof CATALOGUE)[C]['text']>[0];

export type Diagnostic = {
  [C in Code]: { readonly code: C; readonly audience: Audience; readonly data: DataOf<C> };
}[Code];

export function diagnostic<C extends Code>(code: C, data: DataOf<C>): Diagnostic {
  return { code, audience: CATALOGUE[code].audience, data } as Diagnostic;
}

function wordingOf({ code }: Diagnostic): Wording<Diagnostic['data']> {
  return CATALOGUE[code] as Wording<Diagnostic['data']>;
}

export function isCause({ code }: Diagnostic): boolean {
  return Object.hasOwn(CAUSES, code);
}

export function isRosterNote({ code }: Diagnostic): boolean {
  return Object.hasOwn(ROSTER_NOTES, code);
}

/** Whether the staff may want to act on it. */
export function concernsStaff(given: Diagnostic): boolean {
  return given.audience === 'staff' || wordingOf(given).advice !== undefined;
}

export function withoutAdvice(given: Diagnostic): string {
  return wordingOf(given).text(given.data);
}

export function withAdvice(given: Diagnostic, remedies: Remedies): string {
  return [withoutAdvice(given), wordingOf(given).advice?.(remedies, given.data)].filter(Boolean).join(' ');
}
