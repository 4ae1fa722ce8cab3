import Mustache from 'mustache';
import { oneLine, printable } from '../core/wording.ts';
import type { Report, SubmissionResult, TestResult } from '../results/report-schema.ts';
import { wasRun } from '../results/verdicts.ts';
import { describeComparison } from './comparison.ts';
import { shownMs } from './figures.ts';

const TEMPLATE = `<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="tilejudge">
{{#suites}}
  <testsuite name="{{name}}" tests="{{cases.length}}" failures="{{failures}}" errors="{{errors}}" skipped="{{skipped}}" time="{{seconds}}">
    <properties>
      <property name="problem" value="{{problem}}"/>
      <property name="seed" value="{{seed}}"/>
    </properties>
  {{#cases}}
    <testcase classname="{{name}}" name="{{id}}" time="{{seconds}}">{{#fault}}<{{tag}} message="{{message}}"{{#type}} type="{{type}}"{{/type}}>{{details}}</{{tag}}>{{/fault}}</testcase>
  {{/cases}}
  </testsuite>
{{/suites}}
</testsuites>
`;

interface Case {
  readonly id: string;
  readonly seconds: string;
  readonly fault?: { tag: 'failure' | 'error' | 'skipped'; type?: string; message: string; details: string };
}

/** All text goes through `printable`, since XML cannot hold most control characters even when they are escaped. */
function caseOf(id: string, verdict: TestResult['verdict'], ms: number, message = '', details = ''): Case {
  const tag = verdict === 'SKIP' ? 'skipped' : verdict === 'JE' ? 'error' : 'failure';
  const fault = {
    tag,
    type: tag === 'skipped' ? undefined : verdict,
    message: oneLine(message),
    // GitLab shows only the body, so that repeats the attributes.
    details: printable([message ? `${verdict}: ${message}` : verdict, details].filter(Boolean).join('\n')),
  } as const;
  return { id: oneLine(id), seconds: (ms / 1000).toFixed(3), fault: verdict === 'AC' ? undefined : fault };
}

function casesOf({ verdict, message, compilerOutput, tests, comparison }: SubmissionResult): Case[] {
  const cases = tests.map((test) => {
    const { board, output, stderr } = test.evidence ?? {};
    const details = [
      ...(test.hints ?? []),
      board && `board: ${board}`,
      output && `output: ${output}`,
      stderr && `stderr: ${stderr}`,
    ];
    return caseOf(test.id, test.verdict, shownMs(test) ?? 0, test.message, details.filter(Boolean).join('\n'));
  });
  return [
    ...(wasRun({ tests }) ? [] : [caseOf('build', verdict, 0, message, compilerOutput)]),
    ...cases,
    ...(comparison
      ? [
          caseOf(
            'baseline',
            comparison.regressed ? 'WA' : 'AC',
            0,
            'Regressed.',
            describeComparison(comparison).join('\n'),
          ),
        ]
      : []),
  ];
}

export function renderJunit({ problem, seed, submissions }: Report): string {
  const suites = submissions.map((result) => {
    const cases = casesOf(result);
    const count = (tag: string): number => cases.filter(({ fault }) => fault?.tag === tag).length;
    const seconds = cases.reduce((sum, test) => sum + Number(test.seconds), 0).toFixed(3);
    return {
      name: oneLine(result.name),
      cases,
      seconds,
      failures: count('failure'),
      errors: count('error'),
      skipped: count('skipped'),
    };
  });
  return Mustache.render(TEMPLATE, { problem: oneLine(problem), seed: oneLine(seed), suites });
}
