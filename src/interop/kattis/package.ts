import { posix } from 'node:path';
import { stringify } from 'yaml';
import { InputError } from '../../core/errors.ts';
import { oneLine, quoted } from '../../core/wording.ts';
import { type FileEntry, textEntry } from '../../platform/files.ts';
import { fingerprint } from '../../platform/hash.ts';
import type { Problem } from '../../problem/problem.ts';
import type { TestSet } from '../../problem/test-set.ts';
import type { ExportContext, ExportFormat } from '../format.ts';
import { dataFiles, sampleTests } from './data.ts';
import { htmlStatement } from './html.ts';
import { latexStatement } from './latex.ts';
import { type PackageLimits, packageLimits } from './limits.ts';
import { packSamples } from './submissions.ts';
import { settingsOf, validatorFiles } from './validators.ts';

interface Facts extends PackageLimits {
  readonly name: string;
  readonly uuid: string;
  readonly testFolders: readonly string[];
}

/** What differs between the versions of the package format. */
interface Version {
  readonly statementFolder: string;
  readonly outputValidatorFolder: string;
  readonly metadata: (facts: Facts) => FileEntry[];
}

/** Our validator ignores these. Unless `valid_output` has them, BAPCtools expects it to forgive case and spacing. */
const STRICTNESS = ['case_sensitive', 'space_change_sensitive'];

export const kattisLegacy: ExportFormat = (testSet, context) =>
  kattisPackage(testSet, context, {
    statementFolder: 'problem_statement',
    outputValidatorFolder: 'output_validators/tilejudge',
    metadata: ({ name, uuid, seconds, memory, output }) => [
      yamlEntry('problem.yaml', { name, uuid, validation: 'custom', limits: { memory, output } }),
      // This version has no key for a time limit, so DOMjudge reads it from a file of its own.
      textEntry('domjudge-problem.ini', `timelimit='${seconds}'\n`),
      // DOMjudge reads no LaTeX. The other tools pass over this file.
      textEntry(
        'problem.html',
        htmlStatement(name, settingsOf(testSet.problem), { seconds, memory, output }, sampleTests(testSet)),
      ),
    ],
  });

export const kattis202509: ExportFormat = (testSet, context) =>
  kattisPackage(testSet, context, {
    statementFolder: 'statement',
    outputValidatorFolder: 'output_validator',
    metadata: ({ name, uuid, seconds, memory, output, testFolders }) => {
      // The time limit must be a multiple of the resolution.
      const resolution = Number.isInteger(seconds) ? 1 : seconds;
      const limits = { time_limit: seconds, time_resolution: resolution, memory, output };
      return [
        yamlEntry('problem.yaml', { problem_format_version: '2025-09', type: 'pass-fail', name, uuid, limits }),
        ...[...testFolders, 'data/valid_output'].map((folder) =>
          yamlEntry(`${folder}/test_group.yaml`, { output_validator_args: STRICTNESS }),
        ),
      ];
    },
  });

async function kattisPackage(testSet: TestSet, context: ExportContext, version: Version): Promise<FileEntry[]> {
  const { problem } = testSet;
  checkExpressible(problem);
  if (!/^[a-z0-9]+$/.test(context.packageName)) {
    context.note(`Kattis allows only a-z and 0-9 in a package's name. Rename ${quoted(context.packageName)}.`);
  }
  const name = oneLine(problem.title?.trim() || problem.name);
  const samples = await packSamples(problem, context);
  const data = dataFiles(testSet);
  const testFolders = [...new Set(data.map(({ path }) => posix.dirname(path)))];
  return [
    ...version.metadata({ name, uuid: uuidOf(testSet), testFolders, ...packageLimits(problem, samples, context) }),
    textEntry(`${version.statementFolder}/problem.en.tex`, latexStatement(name, settingsOf(problem))),
    ...data,
    ...validatorFiles(problem, 'input', 'input_validators/tilejudge'),
    ...validatorFiles(problem, 'output', version.outputValidatorFolder),
    ...samples.flatMap(({ files }) => files),
  ];
}

function checkExpressible({ path, input, languages }: Problem): void {
  const refuse = (key: string, fault: string): never => {
    throw new InputError(
      (option) => `${path}, at ${key}: ${fault} in a copy of the problem, or export with ${option('format', 'plain')}.`,
    );
  };
  for (const [id, { support, build, library }] of Object.entries(languages)) {
    if (library) refuse(`languages.${id}.library`, "a course's library cannot go into a Kattis package. Remove it");
    if (support?.length)
      refuse(`languages.${id}.support`, 'support files cannot go into a Kattis package. Remove them');
    if (build) refuse(`languages.${id}.build`, 'a Kattis package cannot choose a build command. Remove it');
  }
  if (input.via === 'file')
    refuse('input.via', 'Kattis packages give the input on standard input. Set this to "stdin"');
}

/** The tools read YAML 1.1, in which a bare `No` or `1:30` is not text. */
function yamlEntry(path: string, fields: object): FileEntry {
  return textEntry(path, stringify(fields, { version: '1.1', lineWidth: 0 }));
}

/** A version 8 UUID, which stays the same while the name, the rules and the seed do. */
function uuidOf({ problem, seed }: TestSet): string {
  const hash = fingerprint([problem.name, settingsOf(problem), seed]);
  return hash.replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-8$3-a$4-');
}
