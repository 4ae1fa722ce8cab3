import { oneLine } from '../core/wording.ts';
import type { Report, SubmissionResult, TestResult } from '../results/report-schema.ts';
import {
  figureNames,
  formatFigure,
  formatMemory,
  formatScore,
  formatTime,
  meanFigure,
  peakKb,
  shownMs,
} from './figures.ts';
import { columns, paint, paintVerdict } from './terminal-style.ts';

const DEPTH_BANDS = 6;

function meanMs(tests: readonly TestResult[]): number | null {
  const run = tests.filter(({ wallMs }) => wallMs !== null);
  return run.length > 0 ? run.reduce((sum, test) => sum + (shownMs(test) ?? 0), 0) / run.length : null;
}

/** A test of several boards has no one depth. */
function depthOf({ evidence }: TestResult): number | undefined {
  return evidence?.case === undefined ? evidence?.shortest?.length : undefined;
}

function rank(submissions: readonly SubmissionResult[]): SubmissionResult[] {
  const last = Number.MAX_SAFE_INTEGER;
  return submissions.toSorted(
    (a, b) =>
      (b.score ?? -1) - (a.score ?? -1) ||
      (meanFigure(a.tests, 'nodes') ?? last) - (meanFigure(b.tests, 'nodes') ?? last) ||
      (meanMs(a.tests) ?? last) - (meanMs(b.tests) ?? last) ||
      (peakKb(a.tests) ?? last) - (peakKb(b.tests) ?? last),
  );
}

function timeByDepth(ranked: readonly SubmissionResult[]): string[] {
  const deepest = ranked.flatMap(({ tests }) => tests).reduce((most, test) => Math.max(most, depthOf(test) ?? -1), -1);
  if (deepest < 0) return [];
  const width = Math.ceil((deepest + 1) / DEPTH_BANDS);
  const bands = Array.from({ length: Math.ceil((deepest + 1) / width) }, (_, band) => band);
  const span = (low: number, high: number): string => (low === high ? `${low}` : `${low}..${high}`);
  const head = ['#', ...bands.map((band) => span(band * width, Math.min(deepest, (band + 1) * width - 1)))];
  const rows = ranked.map(({ tests }, place) => [
    String(place + 1),
    ...bands.map((band) =>
      formatTime(meanMs(tests.filter((test) => Math.floor((depthOf(test) ?? -1) / width) === band))),
    ),
  ]);
  return ['', paint.bold('Mean time by depth'), columns(head, rows, 'r'.repeat(head.length))];
}

/** By score, then by reported nodes, then by time, then by memory. */
export function renderRanking({ submissions }: Report): string {
  const ranked = rank(submissions);
  const reported = figureNames(ranked.flatMap(({ tests }) => tests));
  const rows = ranked.map((result, place) => [
    String(place + 1),
    paintVerdict(result.verdict),
    formatScore(result),
    ...reported.map((name) => formatFigure(meanFigure(result.tests, name))),
    formatTime(meanMs(result.tests)),
    formatMemory(peakKb(result.tests)),
    oneLine(result.name),
  ]);
  const head = [
    '#',
    'verdict',
    'score',
    ...reported.map((name) => `mean ${oneLine(name)}`),
    'mean time',
    'memory',
    'submission',
  ];
  return [
    paint.bold('Ranking'),
    columns(head, rows, `${'rl'.padEnd(head.length - 1, 'r')}l`),
    ...timeByDepth(ranked),
  ].join('\n');
}
