import { expect, test } from 'vitest';
import { grade } from '../../src/grading/grade.ts';
import { renderClassSummary } from '../../src/report/terminal-class.ts';
import { RIGHT } from '../support/classes.ts';
import { folder, problemFile } from '../support/helpers.ts';

test("a large class's summary fits the screen, and says where the rest is", async () => {
  const files = Array.from({ length: 45 }, (_, index) =>
    index % 3 ? [`s${index}.js`, RIGHT] : [`s${index}.txt`, 'Sorry'],
  );
  const result = await grade(folder(Object.fromEntries(files)), { out: folder(), problem: problemFile() });
  const changes = result.report.submissions.map(({ name, score }) => ({ name, before: 1, after: score }));
  const text = renderClassSummary({ ...result, changes }, 'out', { rows: 24, columns: 80 });
  expect(
    text.split('\n').reduce((rows, line) => rows + Math.max(1, Math.ceil(line.length / 80)), 0),
  ).toBeLessThanOrEqual(24);
  expect(text).toContain('Identical submissions\n  s1; s2; s4; s5; s7 and 25 more\n');
  expect(text).toMatch(/No score, for you to look at \(\d of 15; see index.html\)/);
});
