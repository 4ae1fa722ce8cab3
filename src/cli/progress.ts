import type { ProgressEvent } from '../judge/events.ts';
import { grouped, oneLine } from '../wording.ts';

const BAR_WIDTH = 24;
const REDRAW_MS = 80;

export function bar(done: number, total: number): string {
  const filled = Math.round((BAR_WIDTH * done) / Math.max(total, 1));
  return '█'.repeat(filled).padEnd(BAR_WIDTH, '░');
}

export function describeProgress(event: ProgressEvent): string | undefined {
  switch (event.type) {
    case 'building':
      return `Building ${event.submission}`;
    case 'test':
      return `${bar(event.done, event.total)} ${grouped(event.done)}/${grouped(event.total)} ${event.test.verdict} ${event.submission}`;
    default:
      return undefined;
  }
}

/** Runs `work` with a live line on standard error, if that is a terminal, and clears the line afterwards. */
export async function withProgress<T>(
  work: (onProgress: (event: ProgressEvent) => void) => Promise<T>,
  describe: (event: ProgressEvent) => string | undefined = describeProgress,
): Promise<T> {
  if (!process.stderr.isTTY) return work(() => undefined);
  const { createLogUpdate } = await import('log-update');
  const draw = createLogUpdate(process.stderr, { showCursor: true });
  let drawnAt = 0;
  let drawnType = '';
  try {
    return await work((event) => {
      const line = describe(event);
      if (line === undefined || (event.type === drawnType && performance.now() - drawnAt < REDRAW_MS)) return;
      drawnAt = performance.now();
      drawnType = event.type;
      draw(oneLine(line));
    });
  } finally {
    draw.clear();
  }
}
