import { grouped, oneLine } from '../core/wording.ts';
import type { ProgressEvent } from '../results/events.ts';
import { warn } from './output.ts';

const BAR_WIDTH = 24;
const REDRAW_MS = 80;

function bar(done: number, total: number): string {
  const filled = Math.round((BAR_WIDTH * done) / Math.max(total, 1));
  return '█'.repeat(filled).padEnd(BAR_WIDTH, '░');
}

function timeLeft(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

function describeProgress(event: ProgressEvent): string | undefined {
  switch (event.type) {
    case 'tables':
      return `${bar(event.done, event.total)} Building the solver's ${event.size} tables`;
    case 'solving':
      return `${bar(event.done, event.total)} Solving, ${grouped(event.done)}/${grouped(event.total)}`;
    case 'building':
      return `Building ${event.submission}`;
    case 'test':
      return `${bar(event.done, event.total)} ${grouped(event.done)}/${grouped(event.total)} ${event.test.verdict} ${event.submission}`;
    case 'graded':
      return `${bar(event.done, event.total)} ${grouped(event.done)}/${grouped(event.total)} students`;
    case 'stress':
      return `${bar(Math.min(1, event.share), 1)} ${grouped(event.checked)} boards right, ${timeLeft(event.remainingMs)} left`;
    case 'shrinking':
      return 'Shrinking the failure';
    default:
      return undefined;
  }
}

/** Runs `work` with a live line on standard error, if that is a terminal, and clears the line afterwards. */
export async function withProgress<T>(
  work: (onProgress: (event: ProgressEvent) => void, clear: () => Promise<void>) => Promise<T>,
): Promise<T> {
  // Loaded on first use, since most commands end before they have any progress to show.
  let display: Promise<{ (line: string): void; clear(): void }> | undefined;
  const clear = async (): Promise<void> => (await display)?.clear();
  let drawnAt = 0;
  let drawnType = '';
  try {
    return await work((event) => {
      if (event.type === 'notice') void clear().then(() => warn(event.message));
      const line = process.stderr.isTTY ? describeProgress(event) : undefined;
      if (line === undefined || (event.type === drawnType && performance.now() - drawnAt < REDRAW_MS)) return;
      drawnAt = performance.now();
      drawnType = event.type;
      display ??= import('log-update').then(({ createLogUpdate }) =>
        createLogUpdate(process.stderr, { showCursor: true }),
      );
      void display.then((draw) => draw(oneLine(line)));
    }, clear);
  } finally {
    await clear();
  }
}
