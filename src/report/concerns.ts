// What the staff should see first, in the terminal and on the class page.

import { quote } from 'shlex';
import { concernsStaff, type Diagnostic, isRosterNote } from '../core/diagnostics.ts';
import { listed } from '../core/wording.ts';
import type { ScoreChange } from '../results/grade-result.ts';
import type { LeftOut, Report, SubmissionResult } from '../results/report-schema.ts';
import { notesWhere } from '../results/result.ts';
import { describeDecision } from './adjustments.ts';

export interface Concern {
  readonly title: string;
  readonly lines: readonly string[];
}

const LEFT_OUT_REASONS: Readonly<Record<LeftOut['reason'], string>> = {
  litter: 'Made by a tool or the system',
  description: "Not a student's work",
  'own-file': 'The roster, or the grading folder',
  older: 'Older than the submission that was graded',
  replaced: 'Graded before, and replaced since (to go back to it, give this input under another name)',
  empty: 'Empty, so the earlier submission stands',
  removed: 'Removed with adjust',
};

/** Python's modules that come in a package of another name. */
const PACKAGES: Readonly<Record<string, string>> = {
  PIL: 'pillow',
  cv2: 'opencv-python',
  sklearn: 'scikit-learn',
  yaml: 'pyyaml',
};

export function lacksModule({ diagnostics }: SubmissionResult): boolean {
  return diagnostics.some(({ code }) => code === 'missing-import');
}

function missingModules(results: readonly SubmissionResult[]): string[] {
  const needs = results.flatMap(({ name, diagnostics }) =>
    diagnostics.flatMap((given) =>
      given.code === 'missing-import' ? given.data.modules.map((module) => ({ ...given.data, module, name })) : [],
    ),
  );
  return [...Map.groupBy(needs, ({ module, language }) => `${module} (${language})`)].map(([title, users]) => {
    const [{ module, install = "add its source to the problem's support files" }] = users;
    const advice = install.replace('{name}', () => quote(Object.hasOwn(PACKAGES, module) ? PACKAGES[module] : module));
    return `${title}, for ${listed(
      users.map(({ name }) => name),
      10,
      '; ',
    )}. If it is a library that you allow: ${advice}`;
  });
}

export function concernsOf({ submissions, leftOut = [], warnings = [] }: Report): Concern[] {
  const unmatched = submissions.filter(({ student }) => student?.isUnmatched);
  return [
    {
      title: 'Not matched to a student, and left out of the import files',
      lines: unmatched.map((result) => `${result.name}: ${notesWhere(result, isRosterNote).join(' ')}`),
    },
    {
      title: 'Decided before the files changed, and counting until you confirm or clear it with adjust',
      lines: submissions.flatMap(({ name, decisions = [] }) =>
        decisions.filter(({ isStale }) => isStale).map((decision) => `${name}: ${describeDecision(decision)}`),
      ),
    },
    { title: 'Warnings', lines: warnings },
    { title: 'No score, because a module is missing', lines: missingModules(submissions) },
    {
      title: 'Left out',
      lines: [...Map.groupBy(leftOut, ({ reason }) => LEFT_OUT_REASONS[reason])].map(
        ([reason, items]) => `${reason}: ${listed(items.map(({ path }) => path))}`,
      ),
    },
  ].filter(({ lines }) => lines.length > 0);
}

/** A row names only some of its twins, but always the first of those outside its team. */
function twinGroups(results: readonly SubmissionResult[]): string[][] {
  const groups = new Map<string, Set<string>>();
  for (const { name, student } of results) {
    if (!student?.sameAs) continue;
    const names = [name, ...student.sameAs];
    const group = names.map((one) => groups.get(one)).find(Boolean) ?? new Set();
    for (const one of names) groups.set(one, group.add(one));
  }
  return [...new Set(groups.values())].map((group) => [...group]);
}

function describeChange({ name, before, after }: ScoreChange): string {
  const shown = (score: ScoreChange['before']): string =>
    score === undefined ? 'no row' : String(score ?? 'no score');
  return `${name}: ${shown(before)} -> ${shown(after)}`;
}

export function changesNotice(changes: readonly ScoreChange[] = []): Concern {
  return { title: 'Scores that changed', lines: changes.map(describeChange) };
}

/** What is worth knowing, and needs nothing done. `mostNames` is for a group of identical submissions. */
export function noticesOf({ submissions }: Report, mostNames: number): Concern[] {
  const notes = submissions.flatMap((result) => {
    const isWorthALook = (given: Diagnostic): boolean =>
      concernsStaff(given) && !(isRosterNote(given) && result.student?.isUnmatched);
    return notesWhere(result, isWorthALook).map((note) => `${result.name}: ${note}`);
  });
  return [
    { title: 'Notes', lines: notes },
    { title: 'Identical submissions', lines: twinGroups(submissions).map((names) => listed(names, mostNames, '; ')) },
  ];
}
