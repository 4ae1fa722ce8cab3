// Works out how a download is arranged, and whose each file is. Every item ends up sent by someone, or left out.

import { InputError } from '../../core/errors.ts';
import { COURSE_SYSTEMS } from '../../core/options.ts';
import { quoted } from '../../core/wording.ts';
import type { ListedFile } from '../../platform/archive.ts';
import type { Layout, LeftOut } from '../../results/report-schema.ts';
import { isSystemLitter } from '../../submission/litter.ts';
import type { SystemName } from '../sender.ts';
import { SYSTEMS, systemOf } from './course-systems.ts';
import { isSection, isWrapper, projectLikeness, soundsLikeClass, soundsLikeSection } from './folder-roles.ts';
import { contentsOf, type Item, itemsOf, sentByName, whyLeftOut, workIn } from './items.ts';
import type { Download } from './open-download.ts';
import type { Acquaintance, SentFile } from './sent-file.ts';

export interface Arrangement {
  readonly layout: Layout;
  readonly sent: readonly SentFile[];
  readonly leftOut: readonly LeftOut[];
}

export interface LayoutChoice {
  /** It is obeyed. */
  readonly given?: Layout;
  /** From an earlier run. It holds only for a download that it suits. */
  readonly remembered?: Layout;
}

function systemFor(layout: Layout | undefined): SystemName | undefined {
  return layout === 'moodle-teams' ? 'moodle' : COURSE_SYSTEMS.find((name) => name === layout);
}

function leftOutOf(files: readonly ListedFile[]): LeftOut[] {
  return itemsOf(files).flatMap((item) => {
    const reason = whyLeftOut(item);
    return reason ? { path: item.name, reason } : [];
  });
}

/** What the system did not name was added by hand, and is named after its student. */
async function asStudents(
  files: readonly ListedFile[],
  system: SystemName | undefined,
  known: Acquaintance,
): Promise<Arrangement> {
  const named = system
    ? await SYSTEMS[system].read(
        files.filter(({ path }) => !isSystemLitter(path.split('/')[0])),
        known,
      )
    : [];
  const taken = new Set(named.map(({ source }) => source));
  const rest = files.filter(({ path }) => !taken.has(path));
  return {
    layout: system ?? 'students',
    sent: [...named, ...workIn(rest).flatMap(sentByName)],
    leftOut: leftOutOf(rest),
  };
}

function within(folder: string, { layout, sent, leftOut }: Arrangement): Arrangement {
  return {
    layout,
    sent: sent.map((one) => ({ ...one, source: `${folder}/${one.source}` })),
    leftOut: leftOut.map((item) => ({ ...item, path: `${folder}/${item.path}` })),
  };
}

/** Two sections may each have an Ann, so a name alone does not tell a student. */
async function asSections(
  files: readonly ListedFile[],
  sections: readonly Item[],
  known: Acquaintance,
): Promise<Arrangement> {
  const inSection = new Set(sections.flatMap((section) => section.files));
  const parts = [
    await asStudents(
      files.filter((file) => !inSection.has(file)),
      undefined,
      known,
    ),
  ];
  for (const folder of sections) {
    const contents = contentsOf(folder);
    const part = within(folder.name, await asStudents(contents, systemOf(contents, known), known));
    const sent = part.sent.map((one) =>
      one.sender.system ? one : { ...one, sender: { ...one.sender, section: folder.name } },
    );
    parts.push({ ...part, sent });
  }
  return {
    layout: 'sections',
    sent: parts.flatMap(({ sent }) => sent),
    leftOut: parts.flatMap(({ leftOut }) => leftOut),
  };
}

function asSingle(name: string, files: readonly ListedFile[]): Arrangement {
  const inside = files.map((file) => ({ ...file, path: `${name}/${file.path}` }));
  return { layout: 'single', sent: sentByName({ name, stem: name, isFolder: true, files: inside }), leftOut: [] };
}

export async function arrange(
  download: Pick<Download, 'name' | 'files' | 'isZip'>,
  choice: LayoutChoice,
  known: Acquaintance,
): Promise<Arrangement> {
  const { name, files, isZip } = download;
  const { given, remembered } = choice;
  const items = workIn(files);
  if (given === 'single') return asSingle(name, files);
  if (given === 'sections')
    return asSections(
      files,
      items.filter(({ isFolder }) => isFolder),
      known,
    );
  if (given === 'students') return asStudents(files, undefined, known);

  const chosen = systemFor(given ?? remembered);
  const isChosen = chosen && files.some(({ path }) => SYSTEMS[chosen].isNamed(path));
  const system = isChosen ? chosen : given || remembered === 'students' ? undefined : systemOf(files, known);
  if (system) return asStudents(files, system, known);

  const [only] = items;
  const wraps = items.length === 1 && only.isFolder && (given !== undefined || isWrapper(only, isZip, known));
  if (wraps === undefined && remembered !== 'students') {
    throw new InputError(
      (option) =>
        `It is unclear whether ${quoted(only.name, 100)} is one student's folder, or holds several students' work. ` +
        `Give ${option('layout', 'students')} for the first, or ${option('layout', 'sections')} for the second.`,
    );
  }
  const sections = given ? [] : items.filter((item) => isSection(item, remembered === 'sections', known));
  if (wraps && !known.isSection(only.name) && !soundsLikeSection(only.name)) {
    const inner = within(
      only.name,
      await arrange({ name: only.name, files: contentsOf(only), isZip: false }, choice, known),
    );
    return { ...inner, leftOut: [...leftOutOf(files), ...inner.leftOut] };
  }
  if (given) {
    throw new InputError(
      (option) => `No file in ${name} is named as in a ${given} download. Choose another ${option('layout')}.`,
    );
  }
  if (sections.length > 0 && remembered !== 'students') return asSections(files, sections, known);
  return isOneStudent(name, items, remembered, known) ? asSingle(name, files) : asStudents(files, undefined, known);
}

/** A late student's own zip, taken for a class, would add a row for each of its files. */
function isOneStudent(
  name: string,
  items: readonly Item[],
  remembered: Layout | undefined,
  known: Acquaintance,
): boolean {
  if (items.some(({ stem }) => known.isStudent(stem))) return false;
  if (known.isStudent(name)) return true;
  const likeness = projectLikeness(items, known);
  if (likeness === 'clear' && !soundsLikeClass(name)) return true;
  const isLikelyClass =
    likeness === 'none' || (likeness === 'possible' && (soundsLikeClass(name) || remembered === 'students'));
  if (isLikelyClass) return false;
  throw new InputError(
    (option) =>
      `${name} may hold one program's files, and does not say whose. Give ${option('layout', 'single')} if it is named ` +
      `after its student, or ${option('layout', 'students')} if each file or folder in it is a student's.`,
  );
}
