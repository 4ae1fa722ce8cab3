import { basename, extname } from 'node:path';
import { isArchive } from '../../platform/archive.ts';
import { type FileEntry, isFolder } from '../../platform/files.ts';
import type { Problem } from '../../problem/problem.ts';
import { type Sample, samplesFolder, samplesOf } from '../../problem/samples.ts';
import { readSubmission } from '../../submission/intake.ts';
import type { Language } from '../../submission/language-schema.ts';
import { loadLanguages } from '../../submission/languages.ts';
import type { ExportContext } from '../format.ts';

/** A program that runs out of memory crashes there. The other verdicts have no folder. */
const FOLDERS: Partial<Record<Sample['verdict'], string>> = {
  AC: 'accepted',
  WA: 'wrong_answer',
  TLE: 'time_limit_exceeded',
  RE: 'run_time_error',
  MLE: 'run_time_error',
};

/** The tools have no TypeScript, and disagree on which engine runs JavaScript. */
const PORTABLE_LANGUAGES = ['c', 'cpp', 'java', 'python', 'rust', 'go'];
const FILE_NAME = /^\w[\w.-]{0,254}$/;

export interface PackedSample {
  readonly verdict: Sample['verdict'];
  readonly language: Language;
  readonly files: readonly FileEntry[];
}

export async function packSamples(problem: Problem, { note }: ExportContext): Promise<PackedSample[]> {
  const languages = (await loadLanguages()).filter(({ id }) => PORTABLE_LANGUAGES.includes(id));
  const taken = new Set<string>();
  const samples = samplesOf(problem);
  const submissions = await Promise.all(samples.map(({ path }) => readSubmission(path)));
  const packed = samples.flatMap(({ path, folder, verdict }, index): PackedSample[] => {
    const leaveOut = (cause: string): [] => {
      note(`Left out ${folder}/${basename(path)}: ${cause}.`);
      return [];
    };
    if (!FOLDERS[verdict]) return leaveOut(`Kattis has no folder for ${verdict}`);
    const place = `submissions/${FOLDERS[verdict]}/${basename(path)}`;
    const files = submissions[index].files.map((file) => ({
      ...file,
      path: isFolder(path) || isArchive(path) ? `${place}/${file.path}` : place,
    }));
    const language = languages.find(({ extensions }) => files.some((file) => extensions.includes(extname(file.path))));
    if (!language) return leaveOut('not every Kattis tool can run its language');
    if (!files.every((file) => file.path.split('/').every((name) => FILE_NAME.test(name)))) {
      return leaveOut('Kattis allows only letters, digits, _, . and - in file names');
    }
    if (taken.has(place)) return leaveOut(`another sample is already ${place}`);
    taken.add(place);
    return [{ verdict, language, files }];
  });
  if (!packed.some(({ verdict }) => verdict === 'AC')) {
    note(
      `Kattis needs an accepted submission, and none was found in ${samplesFolder(problem)}. Add one to the package.`,
    );
  }
  return packed;
}
