import { readdirSync, readFileSync } from 'node:fs';
import manifest from '../../../package.json' with { type: 'json' };
import { listed } from '../../core/wording.ts';
import { programFinderFor } from '../../judge/programs.ts';
import { type FileEntry, textEntry } from '../../platform/files.ts';
import { bundlePath } from '../../platform/paths.ts';
import { PROBLEM_FILE, type Problem } from '../../problem/problem.ts';
import { allSupportFiles } from '../../problem/support.ts';
import type { TestSet } from '../../problem/test-set.ts';
import type { ExportContext } from '../format.ts';
import { BUNDLES, PROBLEM_FOLDER, TESTS_FILE } from './paths.ts';
import { NODE_VERSION, RUN_AUTOGRADER, SETUP } from './scripts.ts';

const { esbuild, koffi, piscina } = manifest.dependencies;
/** Node itself, and what the bundles leave external. */
const RUNTIME = { private: true, dependencies: { node: NODE_VERSION, esbuild, koffi, piscina } };
/** What the default container has left beside the judge and a language's runtime. */
const ROOM_MB = 512;

export async function gradescopePackage(testSet: TestSet, { note }: ExportContext): Promise<FileEntry[]> {
  const { problem, groups } = testSet;
  // A fault in the problem's languages should show now, and not on the first submission.
  await programFinderFor(problem);
  note('The autograder holds the seed and the answers. Keep it from students.');
  if (!groups.some(({ hidden }) => hidden))
    note('No group is hidden, so students see a failing board of each. Set "hidden" on a group to prevent that.');
  const packages = Object.values(problem.languages).flatMap((language) => language.packages ?? []);
  if (packages.length > 0) note(`Students may use ${listed(packages)}. Add a line to setup.sh that installs each.`);
  const memoryMb = Math.max(
    ...[problem.limits, ...Object.values(problem.limits.languages), ...problem.groups.map(({ limits }) => limits)].map(
      (own) => own?.memoryMb ?? 0,
    ),
  );
  if (memoryMb > ROOM_MB)
    note(
      `A program may use ${memoryMb} MB, which Gradescope's default 768 MB cannot spare. Choose a larger container.`,
    );
  const stored: TestSet = { ...testSet, problem: { ...problem, path: `${PROBLEM_FOLDER}/${PROBLEM_FILE}` } };
  return [
    { ...textEntry('setup.sh', SETUP), executable: true },
    { ...textEntry('run_autograder', RUN_AUTOGRADER), executable: true },
    textEntry('package.json', `${JSON.stringify(RUNTIME, null, 2)}\n`),
    textEntry(TESTS_FILE, JSON.stringify(stored)),
    ...problemFiles(problem),
    ...readdirSync(bundlePath('.')).map((name) => ({
      path: `${BUNDLES}/${name}`,
      content: readFileSync(bundlePath(name)),
    })),
  ];
}

function problemFiles(problem: Problem): FileEntry[] {
  const files = [{ path: PROBLEM_FILE, content: readFileSync(problem.path) }, ...allSupportFiles(problem)];
  return files.map(({ path, content }) => ({ path: `${PROBLEM_FOLDER}/${path}`, content }));
}
