import { readFileSync } from 'node:fs';
import { type FileEntry, textEntry } from '../../platform/files.ts';
import { bundlePath } from '../../platform/paths.ts';
import { groupGoal, type Problem } from '../../problem/problem.ts';
import { largestInput } from '../../problem/test-set.ts';
import { formatSize } from '../../puzzle/board.ts';
import { KATTIS_EXIT } from '../validator/protocol.ts';
import { SETTINGS_FILE, type Settings } from '../validator/settings.ts';

const PROGRAM = 'validator.cjs';

const BUILD_SCRIPT = `#!/bin/sh
# There is nothing to compile. Do not look for Node here: DOMjudge builds in a chroot, and runs on the host.
exit 0
`;

export function settingsOf(problem: Problem): Settings {
  const { input, output, rules, goal, groups } = problem;
  const sizes = [...new Set(groups.map((group) => formatSize(groupGoal(problem, group))))];
  return { input, output, rules, goal, sizes, maxBoards: largestInput(problem) };
}

/** Scripts start it, since judges disagree on which engine runs a JavaScript file. */
export function validatorFiles(problem: Problem, role: 'input' | 'output', folder: string): FileEntry[] {
  const runScript = `#!/bin/sh
# Judges cap a validator's address space, and without its compiler Node reserves far less.
node --jitless "$(dirname "$0")/${PROGRAM}" ${role} "$@"
status=$?
case $status in ${Object.values(KATTIS_EXIT).join(' | ')}) exit $status ;; esac
echo "JE: The validator ended with code $status. It needs Node 26 or later, as 'node' on the PATH." >&2
exit ${KATTIS_EXIT.JE}
`;
  return [
    { ...textEntry(`${folder}/build`, BUILD_SCRIPT), executable: true },
    { ...textEntry(`${folder}/run`, runScript), executable: true },
    { path: `${folder}/${PROGRAM}`, content: readFileSync(bundlePath('kattis-validator.cjs')) },
    textEntry(`${folder}/${SETTINGS_FILE}`, `${JSON.stringify(settingsOf(problem), null, 2)}\n`),
  ];
}
