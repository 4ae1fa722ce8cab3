// What students get before the deadline. Only the files that are named here go in, so nothing else of the problem's can.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { create } from 'tar';
import { InputError, type OptionNamer } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';
import { oneLine } from '../core/wording.ts';
import { programFinderFor } from '../judge/programs.ts';
import { type FileEntry, textEntry } from '../platform/files.ts';
import { PACKAGE_ROOT } from '../platform/paths.ts';
import type { Problem } from '../problem/problem.ts';
import { problemCopy } from '../problem/support.ts';
import { readSubmission } from '../submission/intake.ts';
import type { ExportContext } from './format.ts';

const STATEMENT = /^statement\.(md|txt|html|pdf)$/i;
const JUDGE = `tilejudge-${VERSION}.tgz`;

function readme(
  { name, title = name }: Problem,
  statements: readonly string[],
  hasStarter: boolean,
  option: OptionNamer,
): string {
  const contents = [
    statements.length > 0 && `The task is in ${statements.join(' and ')}.`,
    hasStarter && 'The code to start from is in starter/.',
  ];
  return `# ${oneLine(title)}

${contents.filter(Boolean).join(' ')}

To check your program, run this in this folder, with your own file, folder or zip in place of YOUR_PROGRAM:

    npx --yes --package ./${JUDGE} tilejudge judge YOUR_PROGRAM ${option('problem', '.')}

You need Node 26 or later, and your language's compiler. The first run downloads three libraries from npm.
On macOS and Windows, add \`${option('isolation', 'none')}\`. Add \`--html feedback.html\` for a page that replays your program's moves.

Each run draws new random boards. Your grade may rest on other tests than these, and on a machine of another speed.
`;
}

/** Without the bundled problems and their solutions, which a full install of tilejudge has. */
async function packedJudge(): Promise<FileEntry> {
  const options = { cwd: PACKAGE_ROOT, prefix: 'package', gzip: true, portable: true };
  return { path: JUDGE, content: await buffer(create(options, ['package.json', 'LICENSE', 'dist/bundles'])) };
}

export async function studentKit(
  problem: Problem,
  starter: string | undefined,
  { note, nameOption }: ExportContext,
): Promise<FileEntry[]> {
  // A fault in the problem's languages should show now, and not to the students.
  await programFinderFor(problem);
  const groups = problem.groups.filter(({ hidden }) => !hidden);
  if (groups.length === 0)
    throw new InputError(
      `Every group of ${problem.path} is hidden, so students could check nothing. Add one that is not.`,
    );
  const folder = dirname(problem.path);
  const statements = readdirSync(folder).filter((name) => STATEMENT.test(name));
  if (statements.length === 0) note(`The kit has no statement. Put a statement.md or statement.pdf in ${folder}.`);
  if (groups.length === problem.groups.length)
    note('No group is hidden, so students see every fixed board. Set "hidden" on a group to keep it out of the kit.');
  const starterFiles = starter === undefined ? [] : (await readSubmission(starter)).files;
  return [
    textEntry('README.md', readme(problem, statements, starterFiles.length > 0, nameOption)),
    ...statements.map((name) => ({ path: name, content: readFileSync(join(folder, name)) })),
    ...problemCopy({ ...problem, groups }),
    ...starterFiles.map((file) => ({ ...file, path: `starter/${file.path}` })),
    await packedJudge(),
  ];
}
