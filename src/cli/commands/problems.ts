import type { Call } from '../../contract/call/schema.ts';
import { formatSize } from '../../puzzle/board.ts';
import { columns } from '../../report/terminal-style.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { JSON_FLAG } from '../flags.ts';
import { print } from '../output.ts';

function mannerOf({ function: called, files, args }: Call): string {
  if (called) return 'a function';
  return files ? 'a file' : args ? 'arguments' : 'a menu';
}

export const problemsCommand = defineCommand({
  name: 'problems',
  summary: 'List the bundled problems',
  configure: (parser) => parser.options(JSON_FLAG),
  async run(_options, flags) {
    const { bundledProblems, loadProblem } = await import('../../problem/problem.ts');
    const problems = await Promise.all(bundledProblems().map((name) => loadProblem(name)));
    const rows = problems.map(({ name, title = '', goal, input, output, rules, limits, call }) => [
      name,
      formatSize(goal),
      call ? mannerOf(call) : input.cases === 'single' ? 'one board' : 'many boards',
      `${output.answer}, ${rules.shortest ? 'shortest' : 'any path'}`,
      `${limits.timeSeconds} s, ${limits.memoryMb} MB`,
      title,
    ]);
    await print(
      `${flags.json ? JSON.stringify(problems, null, 2) : columns(['name', 'size', 'input', 'answer', 'limits', 'title'], rows, 'llllll')}\n`,
    );
    return EXIT.ok;
  },
});
